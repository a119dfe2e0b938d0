-- One row is what some articles say under one name. Only a bare surname, and who bears it, depends on the event.
with keyed as (
    select *, regexp_extract(lower(strip_accents(name)), '([^ -]+)( jr\.)?$', 1) as surname from names_in_articles
),

bare as (
    select distinct event_id, surname from keyed where not regexp_matches(name, ' [^J]| J[^r]')
)

select
    name,
    bare.event_id,
    title,
    party,
    count(*) as articles,
    count(*) filter (is_sure) as sure_articles,
    sum(mentions)::bigint as mentions,
from keyed
left join bare on (bare.event_id, bare.surname) = (keyed.event_id, keyed.surname)
group by all;
