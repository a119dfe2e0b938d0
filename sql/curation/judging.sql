-- One row is a judgement on a candidate that goes to two curators, the earlier first. A candidate that has none yet has
-- one row without a curator, and any other candidate has no row.
select is_open, is_disputed, is_decided, judged_by, is_same_event, reason
from double_candidates
left join standing_judgements using (candidate_id)
where candidate_id = $candidate_id
order by judgement_id;
