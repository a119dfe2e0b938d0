-- Candidates of other panels would show their articles in the wrong columns.
delete from aligned_months;
delete from proposals;
delete from duplicates;
delete from scoped_articles;
delete from scoped_triplets;
update stored_scope set is_complete = false, state = '';
delete from stored_terms;
delete from stored_contrasts;
delete from event_members;
delete from story_parts;
