-- One row is one of some events whose story has others, with that story.
select event_id, story_id, name
from story_events
inner join stories using (story_id)
where event_id in (select unnest($event_ids::varchar[])) and events > 1;
