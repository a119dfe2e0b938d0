-- One row counts what a model found of one type of bias in some article groups.
select
    bias_type,
    count(distinct article_id) as articles,
    count(*) as sentences,
    count(*) filter (is_biased) as biased,
from stored_predictions
where model_id = $model_id and group_id in (select unnest($group_ids::varchar[]))
group by bias_type
order by bias_type;
