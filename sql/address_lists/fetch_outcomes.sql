-- One row is one of some captures that has been fetched.
select filename, record_offset, outcome
from fetches
semi join captures using (filename, record_offset);
