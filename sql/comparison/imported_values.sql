-- One row is a value of an imported column: the one that is sought if it is there, and the commonest.
select known
from (
    select trim(entry.value) as known
    from (select unnest(map_entries(extra)) as entry from stored_articles)
    where lower(entry.key) = lower($column) and entry.value is not null
)
group by known
order by lower(known) = lower($value) desc, count(*) desc, known
limit 8;
