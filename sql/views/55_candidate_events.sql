create or replace view candidate_events as
select scored_candidates.candidate_id, event_members.event_id
from scored_candidates
inner join event_members on event_members.article_id = scored_candidates.first_id;

comment on view candidate_events is 'One row is a candidate with the event of its first article. A decided candidate has none if that article is no longer in an event.';
comment on column candidate_events.candidate_id is 'The candidate.';
comment on column candidate_events.event_id is 'The event.';
