-- One row is a fold that an evaluation has finished.
select distinct fold from stored_fold_counts where evaluation_id = $evaluation_id;
