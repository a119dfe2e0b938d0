-- Records a run as it begins.
insert into stored_runs (run_id, command, state, started_at, first_day, last_day, parameters, settings, versions)
values ($run_id, $command, 'unfinished', $now, $first_day, $last_day, $parameters, $settings, $versions);
