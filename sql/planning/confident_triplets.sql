-- One row is a confident candidate of some days that people have not ruled out.
select candidate_id, first_id, second_id, third_id, published_on
from scored_candidates
inner join filtered_articles on article_id = first_id
where
    (status = 'approved' or (status = 'pending' and confidence >= $least_confidence and not is_wire_copy))
    and published_on between $first_day and $last_day
order by confidence desc nulls first, candidate_id;
