-- One row is an outcome of a stage: the pipeline's stages for all outlets together, then whether kept articles matched.
with matched as (
    select unnest([first_id, second_id, third_id]) as article_id from scored_candidates
)

select stage, reason, sum(count)::bigint as count from funnel group by all
union all
select 'match', if(article_id in (select article_id from matched), 'in_a_candidate', 'in_no_candidate'), count(*)
from articles
where verdict = 'kept'
group by all
order by count desc, reason;
