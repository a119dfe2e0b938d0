-- The one row changes when any row of the table does, as long as the columns that are read stand for the others.
select count(*), sum(hash(*columns(lambda name: {is_read}))) from {table};
