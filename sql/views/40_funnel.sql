create or replace view funnel as
with counts as (
    select 1 as step, 'index' as stage, reason, outlet, count from listing_counts
    union all
    select 1, 'index', outcome, outlet, count(*) from stored_links group by all
    union all
    select 2, 'read', outcome, outlet, count(*) from fetches group by all
    union all
    select 2, 'read', reason, outlet, count from batch_counts
    union all
    select 3, 'filter', verdict, outlet, count(*) from articles group by all
    union all
    select 4, 'align', if(is_paper_pick, 'paper_pick', 'runner_up'), null, count(*)
    from proposals
    group by all
)

select step, stage, reason, outlet, sum(count)::bigint as count
from counts
group by all;

comment on view funnel is 'One row is how many captures, records, articles or candidates met one outcome at one stage.';
comment on column funnel.step is 'The stage''s place in the pipeline, for sorting.';
comment on column funnel.stage is 'index (listed captures, and links of live runs), read (records and imported rows), filter (articles) or align (candidates).';
comment on column funnel.reason is 'The outcome. What is fetched, extracted, imported or kept goes on to the next stage.';
comment on column funnel.outlet is 'The outlet''s key; null where the count is of all outlets.';
comment on column funnel.count is 'How many.';
