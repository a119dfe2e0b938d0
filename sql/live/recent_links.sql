-- One row is a link that a feed has listed lately, and that is not fetched.
from stored_links
where outcome <> 'fetched' and listed_at >= $listed_since and day between $first_day and $last_day
order by attempts, coalesce(published_at, listed_at) desc, link_key;
