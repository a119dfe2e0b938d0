-- Stores what became of a list's addresses, in place of what its last run found.
delete from stored_listed_addresses where list = $list;

insert into stored_listed_addresses by name
select $list as list, $source as source, * from outcomes;
