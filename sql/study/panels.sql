-- One row is a panel with its outlets, in the order of alignment.
select panel, list(outlet order by place) as outlets
from stored_outlets
group by position, panel
order by position;
