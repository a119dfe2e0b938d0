-- One row is a row of the table `wishes` that can be stored without a look at any other: the only one on a proposal that
-- nobody has decided or is to judge, whose articles fit the panels and, for an approval, are free.
with proposed as (
    select line, action, candidate_id, first_id, second_id, third_id
    from wishes
    inner join proposals using (candidate_id)
),

wished_articles as (
    select line, action, unnest([1, 2, 3]) as position, unnest([first_id, second_id, third_id]) as article_id
    from proposed
),

approved_elsewhere as (
    select article_id from taken_articles
    union all
    select article_id from wished_articles where action = 'approve' group by article_id having count(*) > 1
),

fitting as (
    select line
    from wished_articles
    inner join stored_articles using (article_id)
    inner join outlets using (outlet, position)
    where action = 'reject' or article_id not in (from approved_elsewhere)
    group by line
    having count(*) = 3
)

select line, first_id, second_id, third_id
from proposed
where
    action <> 'undo'
    and line in (from fitting)
    and candidate_id in (select candidate_id from wishes group by candidate_id having count(*) = 1)
    and candidate_id not in (select candidate_id from stored_decisions)
    and candidate_id not in (select candidate_id from double_candidates)
order by line;
