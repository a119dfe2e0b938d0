-- One row is a panel, with the last time that it had an article that can be in a triplet.
with latest as (
    select
        outlet,
        max(published_on) as published_on,
        max(captured_at::date) filter (source = 'live') as fetched_on,
    from articles
    where verdict = 'kept' and published_on >= $first_day
    group by outlet
),

listed as (
    select outlet, min(listed_at)::date as first_listed_on from stored_links group by outlet
),

dead as (
    select outlet, count(*) as dead_feeds from feeds where state <> 'working' group by outlet
)

select
    outlets.panel,
    max(latest.published_on) as published_on,
    max(latest.fetched_on) as fetched_on,
    min(listed.first_listed_on) as first_listed_on,
    coalesce(sum(dead.dead_feeds), 0) as dead_feeds,
    (
        select max(started_at)::date
        from runs
        where (counts ->> 'pages_extracted')::int > 0 or (counts ->> 'articles_imported')::int > 0
    ) as study_grew_on,
from outlets
left join latest using (outlet)
left join listed using (outlet)
left join dead using (outlet)
group by outlets.panel;
