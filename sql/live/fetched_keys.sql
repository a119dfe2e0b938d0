-- One row is a key under which an article of an outlet has been fetched.
select unnest([link_key, fetched_as]) as link_key
from stored_links
where outlet = $outlet and outcome = 'fetched';
