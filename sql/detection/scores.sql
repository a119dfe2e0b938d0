-- One row is a result of an evaluation over its first folds.
select level, bias_type, unit, precision, recall, f1, f1_sd
from evaluations_up_to($folds)
where evaluation_id = $evaluation_id
order by list_position(['sentence', 'token', 'pipeline'], level), bias_type, unit desc;
