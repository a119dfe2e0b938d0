-- One row is a panel's articles on one event and day.
select
    dense_rank() over (order by event_id) - 1 as event,
    coalesce(story_id, '') as story_id,
    position - 1 as panel,
    published_on as day,
    count(*) as articles,
    count(*) filter (is_in_scope) as in_scope,
from held_articles
group by event_id, story_id, position, published_on;
