-- Candidates of other panels would show their articles in the wrong columns.
delete from aligned_months;
delete from proposals;
delete from duplicates;
delete from event_members;
