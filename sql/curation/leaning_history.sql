-- One row is a leaning that an entity has had, the latest first.
select leaning from stored_leanings where entity = $entity order by note_id desc;
