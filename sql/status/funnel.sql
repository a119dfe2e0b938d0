-- One row is an outcome of a stage, with its total and each outlet's part.
select
    stage,
    reason,
    sum(count)::bigint as count,
    list((outlet, funnel.count)) filter (outlet is not null) as by_outlet,
from funnel
group by step, stage, reason
order by step, count desc, reason;
