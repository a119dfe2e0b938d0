-- One row is how many candidates have one status in the queue.
select status, count(*) as count
from queued_candidates
where status not in ('withdrawn', 'only_sampled')
group by status;
