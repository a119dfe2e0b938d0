-- One row is a listed capture whose article was read under other rules. One
-- without a day could be of any dates, and a new layout may find its day.
select distinct on (listed.filename, listed.record_offset)
    stored_articles.outlet,
    stored_articles.crawl,
    stored_articles.url,
    listed.filename,
    listed.record_offset,
    listed.length,
from stored_articles
inner join read_parquet($listing_files, filename = 'listing_file') as listed
    on listed.filename = stored_articles.source_file and listed.record_offset = stored_articles.source_offset
where
    stored_articles.source = 'cc-main'
    and not list_contains($withdrawn::varchar[], stored_articles.outlet)
    and not list_contains($revisions::varchar[], stored_articles.revision)
    and not list_contains($lapsed_files::varchar[], listed.listing_file)
    and coalesce(stored_articles.published_on between $first_day and $last_day, true)
order by stored_articles.published_on, listed.filename, listed.record_offset;
