-- Drops what was found of texts, events and blocks that the study does not have any more.
delete from {table} where {key} not in (from in_use);
