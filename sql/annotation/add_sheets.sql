-- Opens sheets on the texts that their triplets have now.
insert into stored_sheets by name
with given as (
    select unnest($sheets::json::struct(
        place bigint, sheet_id varchar, kind varchar, candidate_id varchar, reading_order tinyint[],
        lettering tinyint[], mentions struct(position tinyint, entity varchar)[]
    )[], max_depth := 2)
)

select
    (select coalesce(max(sheet_number), 0) from stored_sheets) + place as sheet_number,
    given.* exclude (place),
    edition,
    decision_id,
    $by as opened_by,
    $now as opened_at,
from given
inner join editions using (candidate_id);
