-- Makes the table `export`. One row is an article of a chosen event. A limit takes the most widely reported.
create temporary table export as
with chosen as (
    select event_id, first_day, last_day, title, articles, outlets
    from events
    where
        ($first_day::date is null or first_day >= $first_day)
        and ($last_day::date is null or first_day <= $last_day)
    order by outlets desc, articles desc, event_id
    limit $limit
)

select
    event_id,
    chosen.first_day as event_first_day,
    chosen.last_day as event_last_day,
    chosen.title as event_title,
    chosen.articles as event_articles,
    chosen.outlets as event_outlets,
    outlets.panel,
    event_articles.outlet,
    articles.url,
    event_articles.published_on as date,
    event_articles.title,
    articles.section,
    articles.byline,
    event_articles.centrality,
    articles.word_count,
    articles.wire_agency,
    articles.verdict,
    articles.duplicate_of,
    article_id,
    articles.source,
    articles.crawl,
    articles.captured_at,
    articles.text_sha256,
    null::varchar as text,
    chosen.first_day as group_day,
    row_number() over (order by chosen.first_day, event_id, event_articles.centrality desc, article_id) as line,
from chosen
inner join event_articles using (event_id)
inner join articles using (article_id)
left join outlets on outlets.outlet = event_articles.outlet;
