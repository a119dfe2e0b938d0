create or replace view coverage as
with counts as (
    select
        outlet,
        coalesce(crawl, source) as crawl,
        date_trunc('month', published_on)::date as month,
        count(*) as articles,
        count(*) filter (verdict = 'kept') as kept,
        count(layout) as pages,
        -- Release 0.1.0 stored the second name.
        count(*) filter (layout in ('general', 'trafilatura')) as pages_without_layout,
    from articles
    group by all
)

select
    *,
    crawl like 'CC-%' and exists (
        from partial_crawls where partial_crawls.first_day <= last_day(month) and partial_crawls.last_day >= month
    ) as is_partial,
from counts;

comment on view coverage is 'One row is what one crawl gave of one outlet for one month of publication.';
comment on column coverage.outlet is 'The outlet''s key.';
comment on column coverage.crawl is 'The Common Crawl crawl, or else live, archive or import.';
comment on column coverage.month is 'The month''s first day; null for pages without a date.';
comment on column coverage.articles is 'Articles stored.';
comment on column coverage.kept is 'Articles that passed every filter.';
comment on column coverage.pages is 'Articles that were extracted from a page, not imported.';
comment on column coverage.pages_without_layout is 'Pages that no layout fitted, which the general reader read.';
comment on column coverage.is_partial is 'A crawl of this month stopped early, so these counts are of the most promising pages alone.';
