-- One row is the leaning of a name that is an entity's, or was.
select entity, leaning, own_leaning from latest_leanings;
