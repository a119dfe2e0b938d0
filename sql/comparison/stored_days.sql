-- The one row is the days under which the articles in `wanted` are stored. Only those days' texts need be unpacked.
select min(stored_day) as first_day, max(stored_day) as last_day, bool_or(stored_day is null) as has_undated
from wanted
where not is_approved;
