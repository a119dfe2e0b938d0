-- One row is a judgement on a candidate that goes to two curators and that has one of some articles in its first two
-- places, the earlier first. A candidate that has none yet has one row without a curator.
select candidate_id, first_id, second_id, third_id, judged_by, is_same_event, reason
from double_candidates
left join standing_judgements using (candidate_id)
where first_id in (select unnest($first_ids::varchar[])) or second_id in (select unnest($second_ids::varchar[]))
order by judgement_id;
