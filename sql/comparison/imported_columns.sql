-- One row is a column that imports have brought.
select distinct unnest(map_keys(extra)) as name from stored_articles order by name;
