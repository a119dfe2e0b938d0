-- Makes the table `plan`. One row is a listed capture, with what became of it
-- or `to_fetch`. Of each wanted article one capture is fetched; the next is
-- tried only when that one proved unreadable, truncated or not a 200.
create or replace temporary table plan as
with captures as (
    select distinct on (listed.filename, listed.record_offset)
        listed.* replace (
            coalesce(unusable, if(list_contains($lapsed_files::varchar[], listing_file), 'listing_lapsed', null))
                as unusable
        ),
        -- Once a listing is whole, its choices are made as if nothing had been fetched while it had gaps.
        fetches.is_provisional is true and not list_contains($outlets_with_gaps::varchar[], listed.outlet)
            as is_unsettled,
        if(is_unsettled, null, fetches.outcome) as outcome,
    from read_parquet($listing_files, filename = 'listing_file') as listed
    left join fetches using (filename, record_offset)
    where listed.outlet is not null
),

-- A slug can come back on another day. An undated address joins the dated
-- form of its slug only where there is just one.
days_of_slugs as (
    select outlet, story_key, if(min(day) = max(day), min(day), null) as only_day
    from captures
    group by all
),

captures_of_stories as (
    select captures.*, hash(outlet, story_key, coalesce(day, only_day)) as story
    from captures
    inner join days_of_slugs using (outlet, story_key)
),

stories as (
    select
        story,
        count(outcome) as attempts,
        bool_or(outcome = 'extracted') is true as is_extracted,
        bool_or(list_contains($crawls::varchar[], crawl))
        and max(earliest_on) <= $last_day
        -- Nothing is published after its first capture.
        and least(min(latest_on), min(captured_at)::date + 1) >= $first_day as is_in_dates,
        min(skip_reason) as skip_reason,
    from captures_of_stories
    where unusable is null or unusable = 'listing_lapsed'
    group by story
)

select
    captures_of_stories.* exclude (skip_reason),
    case
        when outcome is not null then 'fetched'
        when unusable is not null then unusable
        when is_extracted then 'same_article'
        when not is_in_dates then 'out_of_dates'
        when stories.skip_reason is not null and not $no_filter then stories.skip_reason
        when attempts >= $most_attempts then 'same_article'
        when
            row_number() over (
                partition by story
                order by
                    unusable is not null or outcome is not null,
                    is_truncated,
                    variant_rank,
                    captured_at,
                    filename,
                    record_offset
            ) > 1
            then 'same_article'
        else 'to_fetch'
    end as reason,
    stories.is_extracted,
from captures_of_stories
left join stories using (story);
