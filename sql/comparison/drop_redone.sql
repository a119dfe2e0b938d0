-- Drops what an earlier method found of the work that `mark_work` has just marked.
delete from {table} where {key} in (from redone);
