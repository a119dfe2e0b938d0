-- One row is a provisional fetch that the whole listing confirms, or shows to have been needless.
select filename, record_offset, reason = 'to_fetch' as is_confirmed
from chosen
where
    is_unsettled
    -- While a better capture is still to be fetched, this one may yet be needed.
    and (reason = 'to_fetch' or is_extracted or (is_of_this_request and reason <> 'same_article'));
