-- The one row, if any, is this very text of an article: approved, or else stored. An imported copy may have another
-- id than the sender's, since a document's id depends on how its database describes it.
select url, title, text from approved_articles where article_id = $article_id and text_sha256 = $text_sha256
union all
select url, title, text from stored_articles where article_id = $article_id and text_sha256 = $text_sha256
union all
select url, title, text from stored_articles where text_sha256 = $text_sha256 and outlet = $outlet and source = 'import'
limit 1;
