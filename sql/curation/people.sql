-- One row is a person, with their work that is in force.
with work as (
    select decided_by as name, decided_at as done_at, if(action = 'approve', 'approved', 'rejected') as kind
    from latest_decisions
    where action <> 'undo'
    union all
    select opened_by, opened_at, if(finished_at is null, 'annotating', 'annotated') from sheets where is_annotation
    union all
    select finished_by, finished_at, 'adjudicated' from sheets where is_gold and kind = 'adjudicated'
)

select
    arg_min(name, done_at) as name,
    count(*) filter (kind = 'approved') as approved,
    count(*) filter (kind = 'rejected') as rejected,
    count(*) filter (kind = 'annotating') as annotating,
    count(*) filter (kind = 'annotated') as annotated,
    count(*) filter (kind = 'adjudicated') as adjudicated,
from work
where not ends_with(name, ' (imported)')
group by lower(name)
order by name;
