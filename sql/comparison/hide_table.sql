-- Hides a stored table from this session, and its views, behind an empty one that it may write to.
create temp table {table} as from store.{table} limit 0;
