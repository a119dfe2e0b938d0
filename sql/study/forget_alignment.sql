-- Candidates of other panels would show their articles in the wrong columns.
delete from aligned_months;
delete from proposals;
delete from duplicates;
delete from comparison_basis;
delete from stored_terms;
delete from event_members;
delete from story_parts;
