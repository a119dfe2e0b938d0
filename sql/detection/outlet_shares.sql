-- One row is what a model finds of one type of bias in one outlet, in the order of the study's outlets.
select predictions_by_outlet.*, coalesce(name, outlet) as name, position
from predictions_by_outlet
left join stored_outlets using (outlet)
order by model, bias_type, place, outlet;
