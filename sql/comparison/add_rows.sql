-- Adds the rows of `found` to a table.
insert into {table} by name from found;
