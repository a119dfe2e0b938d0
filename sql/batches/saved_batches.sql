-- One row is the mark of a batch that is saved.
select batch_key, outlet, revision, first_day, last_day from batches;
