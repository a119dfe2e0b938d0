-- One row is a capture to fetch, in order of its day or, if it has none, of its first capture.
select
    outlet,
    crawl,
    url,
    filename,
    record_offset,
    length,
    list_contains($outlets_with_gaps::varchar[], outlet) as is_provisional,
    $request::varchar as fetched_for,
    list_extract($positions::tinyint[], outlet_number) as position,
    story_day is not null or last_possible_day - first_possible_day < 200 and earliest_on > date '0001-01-01' as is_dated,
    coalesce(story_day, if(is_dated, first_possible_day, last_possible_day)) as day,
    -- An address often bears the day after publication, and seldom any other.
    coalesce(story_day - 1, greatest(first_possible_day, last_possible_day - 365)) as first_day,
    coalesce(story_day, greatest(first_possible_day, last_possible_day)) as last_day,
from chosen
where
    reason = 'to_fetch'
    and not is_unsettled
    -- A crawl that is still to be listed may well have the plain form, or a whole copy.
    and not ($defers_variants and (is_truncated or variant_rank > 1))
    and not list_contains($failed::varchar[], filename || ':' || record_offset)
order by day, filename, record_offset;
