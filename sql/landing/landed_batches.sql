-- One row is the mark of a batch that has landed.
select batch_key, outlet, revision, first_day, last_day from batches;
