-- Appends the leanings that are news, each under the entity that its spelling names.
insert into stored_leanings (note_id, entity, leaning, own_leaning, noted_by, noted_at)
with given as (
    select unnest($spellings::varchar[]) as spelling, unnest($leanings::varchar[]) as leaning
)

select distinct on (entity)
    (select coalesce(max(note_id), 0) + 1 from stored_leanings), entity, given.leaning, given.leaning, $by, $now
from given
inner join spellings on spellings.key = spelling_key(given.spelling)
left join latest_leanings using (entity)
where (given.leaning, given.leaning) is distinct from (latest_leanings.leaning, latest_leanings.own_leaning);
