-- One row is a provisional fetch that the whole listing confirms, or that a better capture has superseded.
select filename, record_offset, reason = 'to_fetch' as is_confirmed
from plan
where is_unsettled and (reason = 'to_fetch' or is_extracted);
