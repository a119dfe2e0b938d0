-- One row is a person of `found_people`. A curator's leaning for any of their names goes before their party's.
with curated as (
    select person, min_by(leaning, (place, leaning)) as leaning
    from (select person, unnest(names) as name, generate_subscripts(names, 1) as place from found_people)
    inner join spellings on spellings.key = spelling_key(name)
    inner join latest_leanings using (entity)
    where leaning is not null
    group by person
)

select
    found_people.* replace (coalesce(curated.leaning, found_people.leaning) as leaning),
    curated.leaning is not null as is_curated,
from found_people
left join curated using (person)
order by articles desc, person;
