-- Stores the counts of one fold, in place of any from a run at the same time.
delete from stored_fold_counts where evaluation_id = $evaluation_id and fold = $fold;

insert into stored_fold_counts by name
select
    $evaluation_id as evaluation_id,
    $model as model,
    $split as split,
    $settings as settings,
    $fold as fold,
    $seconds as seconds,
    $now as evaluated_at,
    unnest($counts, recursive := true);
