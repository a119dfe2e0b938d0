-- One row is a row of the table `wishes` that only repeats a decision in force, and is the only one on its candidate.
select line
from wishes
inner join latest_decisions using (candidate_id, action)
where
    action <> 'undo'
    and lower(decided_by) = lower(wishes.by)
    and candidate_id in (select candidate_id from wishes group by candidate_id having count(*) = 1);
