-- One row is a passage of these articles that the comparison found to be no reporting.
select article_id, start_offset, end_offset, kind, text
from stored_boilerplate
where article_id in ($first_id, $second_id, $third_id);
