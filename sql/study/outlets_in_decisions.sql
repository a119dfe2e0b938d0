-- One row is an outlet that people's work holds at its position: a decision that stands, or an annotation, which
-- counts again if its triplet is approved again.
with held as (
    select candidate_id, position, outlet from decided_articles where action <> 'undo'
    union
    select candidate_id, position, outlet from stored_sheets inner join approved_articles using (decision_id)
)

select
    position,
    panel,
    outlet,
    count(*) as candidates,
    count_if(candidate_id in (select candidate_id from stored_sheets)) as annotated,
from held
inner join outlets using (position, outlet)
group by position, panel, outlet, place
order by place;
