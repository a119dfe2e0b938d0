-- One row is a capture to fetch. In date order, a run that is cut short has whole days.
select
    outlet,
    crawl,
    url,
    filename,
    record_offset,
    length,
    list_contains($outlets_with_gaps::varchar[], outlet) as is_provisional,
from plan
where reason = 'to_fetch' and not is_unsettled
order by coalesce(day, captured_at::date), filename, record_offset;
