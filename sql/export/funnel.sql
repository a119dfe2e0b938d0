-- One row is an outcome of a stage, with its total and each outlet's part. The last stage is the table `export`.
with counts as (
    select step, stage, reason, outlet, count from funnel
    union all
    select 5, 'export', 'articles', outlet, count(distinct article_id) from export group by outlet
)

select
    stage,
    reason,
    sum(count) as total,
    coalesce(map_from_entries(list((outlet, count)) filter (outlet is not null)), map {}) as by_outlet,
from counts
group by step, stage, reason
order by step, total desc, reason;
