-- Appends a triplet's main event and main entities.
insert into stored_descriptions
select coalesce(max(description_id), 0) + 1, $candidate_id, $main_event, $mentions, $described_by, $now
from stored_descriptions;
