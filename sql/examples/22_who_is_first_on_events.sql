-- One row is an outlet, with how many days it trails the first report of the events that it shares with others.
select
    outlet,
    count(*) filter (event_coverage.first_day = event_day) as first_or_tied,
    round(avg(event_coverage.first_day - event_day), 2) as mean_days_behind,
    count(*) as events,
from event_coverage
inner join events using (event_id)
where status = 'reported' and events.outlets >= 2
group by outlet
order by mean_days_behind, outlet;
