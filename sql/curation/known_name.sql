-- The one row, if any, is a person's name in the capitals with which their work was first stored.
select name
from (
    select decided_by as name, decided_at as used_at from stored_decisions
    union all
    select judged_by, judged_at from stored_judgements
    union all
    select opened_by, opened_at from stored_sheets
)
where lower(name) = lower($name)
order by used_at
limit 1;
