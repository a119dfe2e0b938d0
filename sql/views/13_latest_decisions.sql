-- One row is a candidate that anyone has decided, with what was done last.
create or replace view latest_decisions as
select *
from stored_decisions
where decision_id in (select max(decision_id) from stored_decisions group by candidate_id);

-- One row is an article that an approved triplet has taken.
create or replace view taken_articles as
select unnest([first_id, second_id, third_id]) as article_id, candidate_id, decided_by
from latest_decisions
where action = 'approve';

-- One row is an article as it stands in an approved triplet.
create or replace view approved_headlines as
select candidate_id, position, outlet, article_id, title, published_on
from latest_decisions
inner join approved_articles using (decision_id);

-- One row is an article of a candidate that anyone has decided. Its outlet is the approved one while an approval
-- stands, and otherwise the stored one. An imported triplet may bring articles that no run has stored.
create or replace view decided_articles as
with members as (
    select candidate_id, action, unnest([1, 2, 3]) as position, unnest([first_id, second_id, third_id]) as article_id
    from latest_decisions
),

last_approved as (
    select candidate_id, position, arg_max(outlet, decision_id) as outlet
    from approved_articles
    inner join stored_decisions using (decision_id)
    group by all
)

select
    members.*,
    if(action = 'approve', last_approved.outlet, coalesce(stored_articles.outlet, last_approved.outlet)) as outlet,
from members
left join last_approved using (candidate_id, position)
left join stored_articles using (article_id);
