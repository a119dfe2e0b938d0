-- Stores one address of each article that is new. The shortest has the least tracking.
insert into stored_links by name
select distinct on (link_key) *
from new_links
where link_key::varchar not in (select link_key from stored_links)
order by link_key, length(url::varchar), url;
