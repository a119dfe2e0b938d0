-- One row is a confident candidate of some days that people have not ruled out, with its first article's event.
select
    candidate_id,
    first_id,
    second_id,
    third_id,
    filtered_articles.published_on,
    coalesce(event_members.event_id, first_id) as event_id,
from scored_candidates
inner join filtered_articles on filtered_articles.article_id = first_id
left join event_members on event_members.article_id = first_id
where
    (status = 'approved' or (status = 'pending' and confidence >= $least_confidence and not is_wire_copy))
    and filtered_articles.published_on between $first_day and $last_day
order by confidence desc nulls first, candidate_id;
