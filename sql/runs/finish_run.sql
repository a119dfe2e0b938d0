-- Records how a run ended.
update stored_runs
set state = $state, finished_at = $now, counts = $counts
where run_id = $run_id;

delete from stored_failures where list_contains($attempted::varchar[], work);

-- Batches are cut anew each time, so a run that succeeds also settles
-- whatever failed in runs of the same kind within its dates.
delete from stored_failures
using stored_runs as earlier, stored_runs as this
where
    this.run_id = $run_id
    and this.state = 'succeeded'
    and earlier.run_id = stored_failures.run_id
    and earlier.command = this.command
    and json_merge_patch(earlier.parameters, '{"max_requests": null, "triplets": null}')
    = json_merge_patch(this.parameters, '{"max_requests": null, "triplets": null}')
    and earlier.first_day >= this.first_day
    and earlier.last_day <= this.last_day;

insert into stored_failures
select unnest($failed::varchar[]), unnest($errors::varchar[]), $run_id, $now;
