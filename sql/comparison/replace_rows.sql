-- Makes a table hold the rows of `found`.
delete from {table};
insert into {table} by name from found;
