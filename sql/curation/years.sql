-- One row is a year, with its triplets, their gold standards, and the first articles that wait in the queue.
with counted as (
    select published_on, 1 as approved, (candidate_id in (select candidate_id from gold_triplets))::integer as gold
    from triplets
    union all by name
    select published_on, 1 as waiting
    from filtered_articles
    where article_id in (select first_id from queued_candidates where status = 'pending')
)

select year(published_on) as year, coalesce(sum(columns('approved|gold|waiting')), 0)::bigint
from counted
where published_on is not null
group by all;
