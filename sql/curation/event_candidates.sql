-- One row is an undecided or rejected candidate whose three articles are in one of some events, the best first.
-- One that two curators judge goes before the rest, and the view withholds its confidence.
with members as (
    select event_id, article_id from event_members where event_id in (select unnest($event_ids::varchar[]))
)

select firsts.event_id, first_id, second_id, third_id, status = 'rejected' as is_rejected
from queued_candidates
inner join members as firsts on firsts.article_id = first_id
inner join members as seconds on seconds.article_id = second_id and seconds.event_id = firsts.event_id
inner join members as thirds on thirds.article_id = third_id and thirds.event_id = firsts.event_id
where status not in ('approved', 'retired')
order by
    candidate_id not in (select candidate_id from double_candidates where is_open or is_disputed),
    is_wire_copy,
    confidence desc nulls last,
    candidate_id;
