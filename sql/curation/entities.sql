-- One row is an entity that has some text in one of its spellings, the most used first.
select entities.*, (select count(distinct candidate_id) from triplet_entities where entity = entities.entity) as triplets
from entities
where $search = '' or entity in (select entity from spellings where contains(key, spelling_key($search)))
order by triplets desc, entity;
