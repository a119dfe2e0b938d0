-- One row is an article whose terms are tested. Articles are paired within a grouping. That is the event, or over the
-- whole corpus the month, in which case one report stands for each event. Hashes draw the report and the order.
with own as (
    select * replace (coalesce(event_id, article_id) as event_id) from scoped_articles where sentences > 0 and not is_wire_copy
),

one_for_each_event as (
    select min(article_id) as article_id from own group by event_id order by event_id limit $most_events
)

select
    (row_number() over (order by md5(article_id)) - 1)::integer as article,
    article_id,
    reading_id,
    outlet,
    position,
    dense_rank() over (order by event_id) as event,
    if($is_within, event, dense_rank() over (order by date_trunc('month', published_on))) as "grouping",
from own
where if($is_within, is_compared, article_id in (from one_for_each_event))
order by article;
