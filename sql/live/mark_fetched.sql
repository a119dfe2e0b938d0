-- Records that the pages of links are in a WARC file.
update stored_links
set outcome = 'fetched', cause = null, fetched_as = fetched.fetched_as
from fetched
where stored_links.url = fetched.url and stored_links.outcome <> 'other_site';
