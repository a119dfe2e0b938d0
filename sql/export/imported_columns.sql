-- One row is an imported column that some exported article has. It holds labels, and so none of the publishers'
-- words, if it is not named as a headline, and no value is longer than five words or 50 characters, or has its
-- article's headline in it.
with cells as (
    select export.title, unnest(map_entries(stored_articles.extra)) as cell
    from export
    inner join stored_articles using (article_id)
)

select
    cell.key as name,
    not regexp_matches(cell.key, 'title|headline', 'i') and bool_and(
        length(cell.value) <= 50
        and len(regexp_extract_all(cell.value, '[^\s\pZ]+')) <= 5
        and (coalesce(title, '') = '' or not contains(lower(cell.value), lower(title)))
    ) as holds_labels,
from cells
group by cell.key
order by name;
