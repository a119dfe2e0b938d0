-- One row is an outlet at a position of the candidates that people have decided or annotated.
with members as (
    select candidate_id, unnest([first_id, second_id, third_id]) as article_id, unnest([1, 2, 3]) as position
    from latest_decisions
    where action <> 'undo' or candidate_id in (select candidate_id from stored_sheets)
)

select position, outlet, count(*) as candidates
from members
inner join stored_articles using (article_id)
group by position, outlet
order by position, outlet;
