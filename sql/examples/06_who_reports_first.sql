-- One row is an outlet, with how many days it trails the first report of a triplet.
with delays as (
    select outlet, published_on - min(published_on) over (partition by candidate_id) as days
    from triplet_articles
)

select
    outlet,
    count(*) filter (days = 0) as first_or_tied,
    round(avg(days), 1) as mean_days_behind,
    count(*) as triplets,
from delays
group by outlet
order by mean_days_behind, outlet;
