-- One row is the text of one of some articles. It decompresses every text, so it is for many at once.
select article_id, text from stored_articles where article_id in (select unnest($article_ids::varchar[]));
