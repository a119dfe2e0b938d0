-- One row is a month in which an outlet has no kept article. A triplet needs one of each panel.
select months.month, outlets.outlet, outlets.panel
from (select distinct month from coverage where month is not null) as months
cross join outlets
anti join (select month, outlet from coverage where kept > 0) as covered using (month, outlet)
order by months.month, outlets.place;
