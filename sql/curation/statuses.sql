-- One row is how many candidates have one status in the queue.
select status, count(*) as count from queued_candidates where status <> 'withdrawn' group by status;
