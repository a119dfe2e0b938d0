-- Notes the compared articles of the events that the most outlets reported.
create or replace temp table largest_reports as
with largest as (
    select
        event_id,
        count(distinct outlet) as outlets,
        count(*) as articles,
        row_number() over (order by outlets desc, articles desc, event_id) as rank,
    from scoped_articles
    where is_compared
    group by event_id
    qualify rank <= $most_events
)

select
    *,
    row_number() over (partition by event_id, outlet order by centrality desc, article_id) as turn,
from scoped_articles
inner join largest using (event_id)
left join (select article_id, centrality from event_members) using (article_id)
where is_compared;

-- One row is such an event, with each panel's reports: one of each outlet first.
with by_panel as (
    select
        event_id,
        position,
        count(*) as articles,
        list({'outlet': outlet, 'title': title, 'url': url} order by turn, centrality desc, article_id)[:$most_headlines] as headlines,
    from largest_reports
    group by all
),

summaries as (
    select event_id, rank, outlets, articles, min(published_on) as first_day, first(title order by centrality desc, article_id) as title
    from largest_reports
    group by all
)

select summaries.*, map(list(position), list({'articles': by_panel.articles, 'headlines': headlines})) as panels
from summaries
inner join by_panel using (event_id)
group by all
order by rank;
