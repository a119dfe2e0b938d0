-- One row is the share of an article's cited passages that it gives to conservatives, or to liberals.
with sides as (
    select distinct leaning from attributions where is_compared and leaning in ('conservative', 'liberal')
)

select
    article_id,
    sides.leaning || 's' as subject,
    avg((attributions.leaning is not distinct from sides.leaning)::integer) as value,
from attributions
cross join sides
where is_compared
group by all;
