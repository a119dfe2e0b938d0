-- Spellings that differ only in case, accents, stops or spacing are the same.
create or replace macro spelling_key(spelling) as
trim(regexp_replace(replace(replace(lower(strip_accents(spelling)), '.', ''), '’', ''''), '\s+', ' ', 'g'));

-- One row is a spelling, with the entity that it names now.
create or replace view spellings as
with latest as (
    select distinct on (key) spelling_key(spelling) as key, * from stored_spellings order by note_id desc
)

select key, spelling, entity from latest where not is_withdrawn;

-- One row is the leaning of a name that is an entity's, or was before a merge.
create or replace view latest_leanings as
select distinct on (entity) entity, leaning, own_leaning from stored_leanings order by note_id desc;

create or replace view entities as
select entity, leaning, list(spelling order by spelling) as spellings
from spellings
left join latest_leanings using (entity)
group by all;

comment on view entities is 'One row is a person or group that some article is mainly about.';
comment on column entities.entity is 'Its name.';
comment on column entities.leaning is 'liberal, conservative or neutral; null until a curator says.';
comment on column entities.spellings is 'Every name that it goes by.';
