create or replace view runs as
select
    run_id,
    command,
    state,
    started_at,
    finished_at,
    nullif(first_day, date '0001-01-01') as first_day,
    nullif(last_day, date '9999-12-31') as last_day,
    parameters,
    settings,
    versions,
    counts,
from stored_runs;

comment on view runs is 'One row is a run of a command or a deployment.';
comment on column runs.run_id is 'The run''s id.';
comment on column runs.command is 'What was run.';
comment on column runs.state is 'succeeded, partial (stopped at --max-requests or --triplets), failed, interrupted, or unfinished (still running, or killed).';
comment on column runs.started_at is 'When it began, in UTC.';
comment on column runs.finished_at is 'When it ended, in UTC.';
comment on column runs.first_day is 'The first day of publication asked for, if any.';
comment on column runs.last_day is 'The last day of publication asked for, if any.';
comment on column runs.parameters is 'Its sources and flags, as JSON.';
comment on column runs.settings is 'Its settings, as JSON.';
comment on column runs.versions is 'The versions of the code and the models, as JSON.';
comment on column runs.counts is 'What it did, as JSON.';
