-- Closes the links from feeds that have waited too long for their pages.
update stored_links
set outcome = 'failed', cause = coalesce(cause, 'no run got to it in time')
where outcome = 'to_fetch' and day is not null and listed_at < $listed_since;
