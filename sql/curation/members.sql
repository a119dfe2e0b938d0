-- One row is one of some candidates that is proposed, decided or sampled, with its articles' ids.
select distinct *
from (
    select candidate_id, first_id, second_id, third_id from proposals
    union all
    select candidate_id, first_id, second_id, third_id from stored_decisions
    union all
    select candidate_id, first_id, second_id, third_id from sample_members
)
where candidate_id in (select unnest($candidate_ids::varchar[]));
