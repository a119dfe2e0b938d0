-- One row is an event of two outlets or more on which a well-held outlet has no report, the most widely reported first.
select event_coverage.outlet, events.first_day, events.title, events.outlets, event_coverage.articles_held
from event_coverage
inner join events using (event_id)
where event_coverage.status = 'not_found' and events.outlets >= 2
order by event_coverage.outlet, events.outlets desc, events.first_day, event_id;
