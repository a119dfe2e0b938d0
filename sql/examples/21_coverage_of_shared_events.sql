-- One row is an outlet, with what the study holds of it on the events that two other outlets or more reported.
select
    outlet,
    count(*) filter (status = 'reported') as reported,
    count(*) filter (status = 'not_found') as not_found,
    count(*) filter (status = 'too_little_data') as too_little_data,
from event_coverage
inner join events using (event_id)
where events.outlets - (status = 'reported')::integer >= 2
group by outlet
order by outlet;
