-- The one row, if the candidate is known, is its articles' ids.
select first_id, second_id, third_id from proposals where candidate_id = $candidate_id
union
select first_id, second_id, third_id from stored_decisions where candidate_id = $candidate_id
union
select first_id, second_id, third_id from sample_members where candidate_id = $candidate_id;
