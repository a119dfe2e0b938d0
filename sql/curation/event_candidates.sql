-- One row is one of some events, with its best pending candidate that has no article of another event.
with members as (
    select event_id, article_id from event_members where event_id in (select unnest($event_ids::varchar[]))
)

select distinct on (firsts.event_id) firsts.event_id, first_id, second_id, third_id
from scored_candidates
inner join members as firsts on firsts.article_id = first_id
inner join members as seconds on seconds.article_id = second_id and seconds.event_id = firsts.event_id
inner join members as thirds on thirds.article_id = third_id and thirds.event_id = firsts.event_id
where status = 'pending'
order by is_wire_copy, confidence desc nulls last, candidate_id;
