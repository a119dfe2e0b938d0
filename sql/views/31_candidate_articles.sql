-- One row is a candidate with its articles' outlets and headlines. It is left out if an article is not of the panel at
-- its position, as after an import that has given the article to another outlet.
create or replace view headlined_candidates as
-- An imported triplet may bring articles that no run has stored.
with headlines as (
    select article_id, outlet, url, title, published_on
    from filtered_articles
    union all
    select article_id, outlet, url, title, published_on
    from approved_articles
    anti join stored_articles using (article_id)
    qualify decision_id = max(decision_id) over (partition by article_id)
),

approved as (
    select candidate_id, list(outlet order by position) as outlets from approved_headlines group by candidate_id
)

select
    scored_candidates.*,
    first_article.published_on,
    first_article.url as first_url,
    second_article.url as second_url,
    third_article.url as third_url,
    first_article.title as first_title,
    second_article.title as second_title,
    third_article.title as third_title,
    coalesce(approved.outlets[1], first_article.outlet) as first_outlet,
    coalesce(approved.outlets[2], second_article.outlet) as second_outlet,
    coalesce(approved.outlets[3], third_article.outlet) as third_outlet,
from scored_candidates
inner join headlines as first_article
    on first_article.article_id = scored_candidates.first_id
inner join headlines as second_article
    on second_article.article_id = scored_candidates.second_id
inner join headlines as third_article
    on third_article.article_id = scored_candidates.third_id
left join approved using (candidate_id)
where
    first_outlet in (select outlet from outlets where position = 1)
    and second_outlet in (select outlet from outlets where position = 2)
    and third_outlet in (select outlet from outlets where position = 3);

create or replace view candidate_articles as
with members as (
    select
        candidate_id,
        unnest([first_id, second_id, third_id]) as article_id,
        unnest([first_outlet, second_outlet, third_outlet]) as outlet,
    from headlined_candidates
)

select candidate_id, position, outlet, article_id, panel
from members
inner join outlets using (outlet);

comment on view candidate_articles is 'One row is an article''s place in a candidate.';
comment on column candidate_articles.candidate_id is 'The candidate.';
comment on column candidate_articles.position is '1, 2 or 3: its panel''s place in the order of alignment.';
comment on column candidate_articles.outlet is 'The key of the article''s outlet.';
comment on column candidate_articles.article_id is 'The article.';
comment on column candidate_articles.panel is 'The key of that outlet''s panel.';
