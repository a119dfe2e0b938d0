-- One row is an outlet of which the study has no report on one of some events.
select event_id, outlet, status, articles_held
from event_coverage
where event_id in (select unnest($event_ids::varchar[])) and status <> 'reported';
