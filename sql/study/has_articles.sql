-- The one row says whether any article is stored.
select exists (from stored_articles) as has_articles;
