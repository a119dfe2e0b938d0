create or replace view partial_crawls as
with crawls as (
    select *, contains(parameters ->> 'source', 'cc-main') as is_main
    from stored_runs
    where contains(parameters ->> 'source', 'cc-')
)

select run_id, first_day, least(last_day, started_at::date) as last_day, state
from crawls
where
    state <> 'succeeded'
    and (counts is null or contains(counts, 'records_read'))
    -- A whole crawl of the same days leaves no page out, whether it came earlier or later.
    and not exists (
        from crawls as whole
        where
            whole.state = 'succeeded'
            and whole.is_main = crawls.is_main
            and whole.first_day <= crawls.first_day
            and whole.last_day >= crawls.last_day
            and (whole.started_at > crawls.started_at or (whole.settings ->> 'panels') = (crawls.settings ->> 'panels'))
    );

comment on view partial_crawls is 'One row is a crawl that stopped early and has not been completed. It favours events with similar headlines, and says nothing about what an outlet lacked.';
comment on column partial_crawls.run_id is 'The run.';
comment on column partial_crawls.first_day is 'The first day of publication that it asked for.';
comment on column partial_crawls.last_day is 'The last day of publication that it asked for.';
comment on column partial_crawls.state is 'How it ended, as in runs.';
