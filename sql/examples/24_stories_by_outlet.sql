-- One row is an outlet's part in one of the ten largest running stories: its articles, and the events that it reported.
with largest as (from stories order by articles desc, story_id limit 10)

select
    name,
    first_day,
    last_day,
    outlet,
    count(*) as own_articles,
    count(distinct event_id) as events_reported,
    events,
from largest
inner join story_events using (story_id)
inner join event_articles using (event_id)
group by story_id, name, first_day, last_day, events, articles, outlet
order by articles desc, story_id, outlet;
