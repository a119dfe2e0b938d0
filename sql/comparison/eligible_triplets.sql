-- One row is a triplet that may be compared, with approved ones first and then the most confident.
with eligible as (
    select candidate_id, status = 'approved' as is_approved, confidence, is_wire_copy, [first_id, second_id, third_id] as ids
    from queued_candidates
    where status = 'approved' or (status = 'pending' and confidence >= (select min_confidence from comparison_settings))
    union all
    -- A study of two panels has no triplets, so each panel's most central report of an event stands in.
    select event_id, false, null, false, list(article_id order by position)
    from (
        select event_id, position, arg_min(article_id, (-centrality, article_id)) as article_id
        from event_articles
        inner join outlets using (outlet)
        where (select max(position) from outlets) = 2
        group by all
    )
    group by event_id
    having count(*) = 2
),

members as (
    select * exclude (ids), unnest(ids) as article_id, generate_subscripts(ids, 1) as position
    from eligible
),

described as (
    select
        members.*,
        coalesce(approved.outlet, stored.outlet) as own_outlet,
        coalesce(approved.published_on, stored.published_on) as day,
        -- An agency's own report is its own wording.
        coalesce(lower(stored.wire_agency) <> own_outlet, false) as is_from_agency,
    from members
    left join triplet_articles as approved using (candidate_id, position)
    left join filtered_articles as stored on stored.article_id = members.article_id
)

select
    candidate_id,
    arg_min_null(day, position) as published_on,
    list(own_outlet order by position) as outlets,
    is_approved,
    confidence,
    is_wire_copy or bool_or(is_from_agency) as has_wire_copy,
    list(article_id order by position) as article_ids,
from described
group by candidate_id, is_approved, confidence, is_wire_copy
-- An import may have given an article to an outlet of another panel.
having bool_and((position, own_outlet) in (select (position, outlet) from outlets))
order by is_approved desc, has_wire_copy, confidence desc, candidate_id;
