-- Appends the tables new_decisions, new_articles and new_judgements, whose ids count from 1. A decision takes the scores
-- of the proposal, or else of the last decision, or else of a sample.
insert into approved_articles by name
select
    * replace (decision_id + (select coalesce(max(decision_id), 0) from stored_decisions) as decision_id),
    sha256(text) as text_sha256,
from new_articles;

insert into stored_decisions by name
with scored as (
    select candidate_id, 'aligned' as origin, similarity, confidence, is_wire_copy, shared_terms, null as decision_id
    from proposals
    union all
    select candidate_id, origin, similarity, confidence, is_wire_copy, shared_terms, decision_id from stored_decisions
    union all
    select candidate_id, 'aligned', similarity, confidence, is_wire_copy, shared_terms, 0 from sample_members
),

scores as (
    select distinct on (candidate_id) *
    from scored
    semi join new_decisions using (candidate_id)
    order by decision_id desc nulls first
)

select
    new_decisions.* replace (
        new_decisions.decision_id + (select coalesce(max(decision_id), 0) from stored_decisions) as decision_id,
        coalesce(new_decisions.origin, scores.origin, 'by_hand') as origin
    ),
    $now as decided_at,
    similarity,
    confidence,
    coalesce(is_wire_copy, false) as is_wire_copy,
    coalesce(shared_terms, []) as shared_terms,
from new_decisions
left join scores using (candidate_id)
order by new_decisions.decision_id;

insert into stored_judgements by name
select
    * replace (judgement_id + (select coalesce(max(judgement_id), 0) from stored_judgements) as judgement_id),
    $now as judged_at,
from new_judgements;
