-- Makes an entity of each spelling that names none yet.
insert into stored_spellings (note_id, spelling, entity, noted_by, noted_at)
with given as (
    select unnest($spellings::varchar[]) as spelling, generate_subscripts($spellings::varchar[], 1) as place
)

select distinct on (spelling_key(spelling))
    (select coalesce(max(note_id), 0) + 1 from stored_spellings), spelling, spelling, $by, $now
from given
where spelling_key(spelling) not in (select key from spellings)
order by place;
