-- One row is a panel's articles on one event and day.
with partial_days as (
    select day, bit_or(1 << (position - 1)) as partial_panels
    from outlet_days
    inner join outlets using (outlet)
    where is_partial or has_feed_gap
    group by day
)

select
    dense_rank() over (order by event_id) - 1 as event,
    coalesce(story_id, '') as story_id,
    position - 1 as panel,
    published_on as day,
    count(*) as articles,
    count(*) filter (is_in_scope) as in_scope,
    -- A bit for each panel of which the study holds only a part of that day.
    coalesce(any_value(partial_panels), 0) as partial_panels,
from held_articles
left join partial_days on day = published_on
group by event_id, story_id, position, published_on;
