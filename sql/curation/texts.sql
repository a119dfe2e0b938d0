-- One row is one of some articles, with its text. It decompresses every text, so it is for many at once.
select article_id, outlet, url, title, published_on, text, text_sha256
from filtered_articles
where article_id in (select unnest($article_ids::varchar[]));
