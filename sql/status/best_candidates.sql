-- One row is an article of one of the best pending candidates. Each first
-- article appears once, with its most confident triplet.
with best as (
    select distinct on (first_id) candidate_id, tier, confidence, is_wire_copy, first_id, second_id, third_id
    from scored_candidates
    where
        status = 'pending'
        and first_id in (
            select article_id from filtered_articles where published_on between $first_day and $last_day
        )
    order by tier, confidence desc, candidate_id
    limit $most
)

select best.candidate_id, best.confidence, best.is_wire_copy, articles.outlet, articles.published_on, articles.title
from best
cross join range(1, 4) as positions (position)
inner join filtered_articles as articles on articles.article_id = [first_id, second_id, third_id][position]
order by best.tier, best.confidence desc, best.candidate_id, position;
