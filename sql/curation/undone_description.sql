-- The one row, if any, is the last described candidate whose approval was undone, and that is one of some candidates or
-- shares two of three articles.
select candidate_id, first_id, second_id, third_id
from latest_decisions
inner join latest_descriptions using (candidate_id)
where
    action = 'undo'
    and (
        list_contains($candidate_ids::varchar[], candidate_id)
        or len(list_intersect([first_id, second_id, third_id], $article_ids::varchar[])) = 2
    )
order by description_id desc
limit 1;
