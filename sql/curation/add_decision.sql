-- Appends a decision, with the scores of the proposal or else of the last decision or of a sample.
-- The one row is its id.
insert into stored_decisions
with scores as (
    select 'aligned' as origin, similarity, confidence, is_wire_copy, shared_terms, null as decision_id
    from proposals
    where candidate_id = $candidate_id
    union all
    select origin, similarity, confidence, is_wire_copy, shared_terms, decision_id
    from stored_decisions
    where candidate_id = $candidate_id
    union all
    select 'aligned', similarity, confidence, is_wire_copy, shared_terms, 0
    from sample_members
    where candidate_id = $candidate_id
    order by decision_id desc nulls first
    limit 1
)

select
    (select coalesce(max(decision_id), 0) + 1 from stored_decisions),
    $candidate_id,
    $first_id,
    $second_id,
    $third_id,
    $action,
    $reason,
    coalesce($origin, scores.origin, 'by_hand'),
    $by,
    $now,
    scores.similarity,
    scores.confidence,
    coalesce(scores.is_wire_copy, false),
    coalesce(scores.shared_terms, []),
from (select 1)
left join scores on true
returning decision_id;
