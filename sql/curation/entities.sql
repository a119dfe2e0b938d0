-- One row is an entity that has some text in one of its spellings, the most used first. A null $most gives all.
select
    entities.*,
    (select count(distinct candidate_id) from triplet_entities where entity = entities.entity) as triplets,
    count(*) over () as found,
from entities
where
    ($search = '' or entity in (select entity from spellings where contains(plain_letters(key), plain_letters(spelling_key($search)))))
    and (leaning is null or not $without_leaning)
order by triplets desc, entity
limit $most offset $skipped;
