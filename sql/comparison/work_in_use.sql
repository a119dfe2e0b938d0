-- One row is a hash under which something of today's articles may be stored.
select distinct work_id
from (select unnest([block_id, reading_id, matching_id]) as work_id from identified_articles)
where work_id is not null;
