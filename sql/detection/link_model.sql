-- Names the cross-validation that measures a trained model.
delete from stored_models where model_id = $model_id;

insert into stored_models values ($model_id, $evaluation_id);
