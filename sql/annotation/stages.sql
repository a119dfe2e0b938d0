-- One row is how many approved triplets have come to one stage of annotation and no further.
with work as (
    select
        candidate_id,
        count(*) filter (is_annotation) as begun,
        count(finished_at) filter (is_annotation) as finished,
        bool_or(is_in_force and kind = 'adjudicated') as is_in_adjudication,
        bool_or(is_gold) as is_gold,
    from sheets
    group by candidate_id
)

select
    case
        when is_gold then 'gold'
        when is_in_adjudication then 'adjudicating'
        when finished >= 2 then 'annotated_twice'
        when finished = 1 then 'annotated_once'
        when begun > 0 then 'annotating'
        when candidate_id in (select candidate_id from triplet_entities) then 'ready'
        else 'without_entities'
    end as stage,
    count(*) as count,
from triplets
left join work using (candidate_id)
group by all;
