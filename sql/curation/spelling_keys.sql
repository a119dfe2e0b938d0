-- One row is one of some spellings, with the entity that it names, if any.
select given.spelling, spelling_key(given.spelling) as key, entity, leaning
from (select unnest($spellings::varchar[]) as spelling) as given
left join spellings on spellings.key = spelling_key(given.spelling)
left join latest_leanings using (entity);
