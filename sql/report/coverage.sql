-- One row is what the study holds of an outlet on the events that at least half of the other outlets reported.
with counted as (
    select
        outlet,
        status,
        count(*) filter (status = 'reported') over (partition by event_id) - (status = 'reported')::integer as others,
    from event_coverage
)

select
    outlet,
    count(*) as events,
    count(*) filter (status = 'reported') as reported,
    count(*) filter (status = 'not_found') as not_found,
    count(*) filter (status = 'too_little_data') as too_little_data,
from counted
where 2 * others >= (select count(*) - 1 from outlets)
group by outlet;
