-- One row is a sample's name.
select sample from stored_samples order by sample;
