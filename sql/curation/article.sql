-- The one row, if any, is an article. One id at a time, or every text would be decompressed.
-- Its address is empty if it has none, as in the stored tables.
select
    article_id,
    outlet,
    coalesce(url, '') as url,
    title,
    published_on,
    word_count,
    wire_agency,
    is_political,
    is_editorial,
    verdict,
    evidence,
    text_sha256,
    captured_at,
    (select text from stored_articles where article_id = $article_id) as text,
from articles
where article_id = $article_id;
