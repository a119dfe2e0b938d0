-- One row is the versions that some runs had, the earliest first.
select versions from stored_runs group by versions order by min(started_at);
