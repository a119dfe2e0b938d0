-- Makes the table `plan`. One row is a listed capture, with what became of it
-- or `to_fetch`. Of each wanted article one capture is fetched; the next is
-- tried only when that one proved unreadable, truncated or not a 200.
-- Addresses and file names are hashed or left out, since they are most of the bytes.
set preserve_insertion_order = false;

create or replace temporary table plan as
with listed as (
    select
        hash(filename, record_offset) as capture,
        file_index,
        file_row_number,
        hash(outlet, story_key) as slug,
        list_position($outlets::varchar[], outlet)::smallint as outlet_number,
        list_contains($withdrawn::varchar[], outlet) as is_withdrawn,
        list_contains($crawls::varchar[], crawl) as is_of_crawls,
        list_contains($lapsed_files::bigint[], file_index) as is_lapsed,
        crawl,
        hash(filename) as file,
        record_offset,
        day,
        earliest_on,
        latest_on,
        captured_at,
        is_truncated,
        variant_rank,
        unusable,
        skip_reason,
    from read_parquet($listing_files)
    where list_contains($outlets::varchar[], outlet)
    -- A prefix lists again some captures of the pages around it.
    qualify row_number() over (partition by capture order by is_lapsed, file_index, file_row_number) = 1
),

captures as (
    select
        listed.*,
        -- Once a listing is whole, its choices are made as if nothing had been fetched before it was.
        done.is_provisional is true
        and not is_withdrawn
        and not list_contains($outlets_with_gaps::varchar[], done.outlet) as is_unsettled,
        if(is_unsettled, null, done.outcome) as outcome,
        done.fetched_for is not distinct from $request as is_of_this_request,
        -- A slug can come back on another day. An undated address joins the dated
        -- form of its slug only where there is just one.
        hash(slug, coalesce(day, if(min(day) over slugs = max(day) over slugs, min(day) over slugs, null))) as story,
    from listed
    left join (select hash(filename, record_offset) as capture, * from fetches) as done using (capture)
    window slugs as (partition by slug)
),

stories as (
    select
        story,
        count(outcome) as attempts,
        bool_or(outcome = 'extracted') is true as is_extracted,
        max(day) as story_day,
        max(earliest_on) as first_possible_day,
        -- Nothing is published after its first capture.
        least(min(latest_on), min(captured_at)::date + 1) as last_possible_day,
        bool_or(is_of_crawls) and first_possible_day <= $last_day and last_possible_day >= $first_day as is_in_dates,
        min(skip_reason) as story_skip_reason,
        arg_min(capture, (is_truncated, variant_rank, captured_at, crawl, file, record_offset))
            filter (outcome is null and not is_lapsed) as best_capture,
    from captures
    where unusable is null
    group by story
)

select
    file_index,
    file_row_number,
    outlet_number,
    is_unsettled,
    is_extracted,
    is_of_this_request,
    story_day,
    first_possible_day,
    last_possible_day,
    case
        when outcome is not null then 'fetched'
        when unusable is not null then unusable
        when is_extracted then 'same_article'
        when not is_in_dates then 'out_of_dates'
        when is_withdrawn then 'withdrawn'
        when story_skip_reason is not null and not $no_filter then story_skip_reason
        when is_lapsed then 'listing_lapsed'
        when attempts >= $most_attempts or capture <> best_capture then 'same_article'
        else 'to_fetch'
    end as reason,
from captures
left join stories using (story);

-- One row is a capture that has to be fetched or settled, with its address and place again.
create or replace temporary table chosen as
select listed.* exclude (day), plan.* exclude (file_index, file_row_number)
from (select *, file_index, file_row_number from read_parquet($listing_files)) as listed
inner join (from plan where reason = 'to_fetch' or is_unsettled) as plan using (file_index, file_row_number);
