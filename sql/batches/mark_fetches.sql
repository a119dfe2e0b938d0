-- Notes what came of each fetched capture, in place of any earlier reading of it.
delete from fetches
using outcomes
where fetches.filename = outcomes.filename and fetches.record_offset = outcomes.record_offset;

insert into fetches by name from outcomes;
