-- One row is an outlet, with its articles and days on each event that it shares with others.
select
    outlet,
    round(avg(event_coverage.articles), 2) as mean_articles,
    round(avg(event_coverage.last_day - event_coverage.first_day + 1), 2) as mean_days,
from event_coverage
inner join events using (event_id)
where status = 'reported' and events.outlets >= 2
group by outlet
order by mean_days desc, outlet;
