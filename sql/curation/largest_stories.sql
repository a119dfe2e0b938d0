-- One row is one of the stories that have most events on some days, with the count of those.
select story_id, name, count(*) as events
from stories
inner join story_events using (story_id)
inner join event_spans using (event_id)
where event_spans.first_day <= $last_day and event_spans.last_day >= $first_day
group by story_id, name
having count(*) > 1
order by count(*) desc, story_id
limit $most;
