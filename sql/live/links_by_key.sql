-- One row is a link that has one of the wanted keys.
from stored_links
semi join wanted using (link_key)
order by attempts, link_key;
