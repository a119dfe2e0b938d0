-- One row is how many of an outlet's listed captures met one outcome.
select list_extract($outlets::varchar[], outlet_number) as outlet, reason, count(*) as count
from plan
group by outlet_number, reason
order by all;
