-- Replaces what a model said of some article groups, and of their articles alone or in triplets that are no longer approved.
delete from stored_predictions
where model = $model and group_id in (
    select group_id from scored
    union
    select group_id
    from stored_predictions
    semi join scored using (article_id)
    where group_id not in (select candidate_id from triplet_articles)
);

insert into stored_predictions by name
select *, $model as model, $model_id as model_id, $now as predicted_at from scored;
