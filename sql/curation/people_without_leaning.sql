-- One row is one of the most named people who has no leaning and is no entity yet.
select person as entity, articles, leaning
from stored_people
where leaning is null and spelling_key(person) not in (select key from spellings)
order by articles desc, person
limit $most;
