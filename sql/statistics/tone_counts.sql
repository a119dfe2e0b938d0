-- One row is a side or a much-named person, in one voice or all, with a list for each event and panel that names them:
-- the event's number, the panel's from 0, and how many sentences there are, how many negative and how many positive.
with named as (
    select event_id, position, person, leaning, voice, tone from scoped_portrayals where is_compared
),

events as (
    select event_id, row_number() over (order by event_id) - 1 as event from (select distinct event_id from named)
),

much_named as (
    select person
    from (select person, event_id from named group by all having count(distinct position) > 1)
    group by person
    having count(*) >= $least_events
    order by count(*) desc, person
    limit $most_people
),

subjects as (
    select *, person as subject, false as is_side from named semi join much_named using (person)
    union all
    select *, leaning || 's', true from named where leaning in ('conservative', 'liberal')
),

counts as (
    select
        subject,
        is_side,
        any_value(leaning) as leaning,
        coalesce(voice, 'all') as counted_voice,
        [event, position - 1, count(*), count(*) filter (tone < 0), count(*) filter (tone > 0)] as counted,
    from subjects
    inner join events using (event_id)
    group by subject, is_side, event, position, rollup (voice)
    having is_side or voice is null
)

select
    subject,
    is_side,
    leaning,
    counted_voice as voice,
    list(counted) as counts,
    (select count(*) from events) as all_events,
from counts
group by subject, is_side, leaning, counted_voice
order by is_side desc, subject, counted_voice;
