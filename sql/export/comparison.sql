-- Makes the table `export`. One row is an article that the latest comparison or report rests on.
create temporary table export as
select
    scoped.event_id,
    scoped.panel,
    scoped.outlet,
    scoped.url,
    scoped.published_on as date,
    scoped.title,
    articles.section,
    articles.byline,
    scoped.is_compared,
    scoped.is_wire_copy,
    scoped.words,
    scoped.sentences,
    scoped.alone_sentences,
    scoped.other_sentences,
    scoped.panels,
    article_id,
    articles.source,
    articles.crawl,
    articles.captured_at,
    coalesce(approved.text_sha256, articles.text_sha256) as text_sha256,
    approved.text,
    min(scoped.published_on) over (partition by scoped.event_id) as group_day,
    row_number() over (order by scoped.published_on, article_id) as line,
from articles_in_scope as scoped
left join articles using (article_id)
left join triplet_articles as approved using (article_id);
