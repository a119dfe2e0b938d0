-- Records why links gave no page.
update stored_links
set outcome = settled.outcome, cause = settled.cause, attempts = settled.attempts
from settled
where stored_links.link_key = settled.link_key;
