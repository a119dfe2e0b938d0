-- One row is a name of one of the people whom the study names most.
select unnest(names) as name, person, leaning from (from stored_people order by articles desc, person limit $most);
