-- Appends a judgement, or the taking back of one.
insert into stored_judgements
select coalesce(max(judgement_id), 0) + 1, $candidate_id, $is_same_event, $reason, $by, $now from stored_judgements;
