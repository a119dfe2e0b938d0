-- One row is a stored article that has an address. Those without a defect come last.
select outlet, url, article_id, defect
from stored_articles
where url <> '' and list_contains($outlets::varchar[], outlet)
order by defect is null, word_count, article_id;
