-- One row is a decision on one of some candidates, the latest first.
select * from stored_decisions where candidate_id in (select unnest($candidate_ids::varchar[])) order by decision_id desc;
