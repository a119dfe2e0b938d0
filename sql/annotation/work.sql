-- One row is a sheet that people made and that counts now or was released, the latest first.
with activity as (
    select sheet_id, max(noted_at) as active_at
    from (select sheet_id, noted_at from stored_spans union all select sheet_id, noted_at from stored_answers)
    group by sheet_id
)

select sheets.*, main_event, coalesce(active_at, opened_at) as active_at
from sheets
left join latest_descriptions using (candidate_id)
left join activity using (sheet_id)
where (is_in_force or set_aside_because = 'released') and kind <> 'imported'
order by sheet_number desc;
