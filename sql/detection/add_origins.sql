-- Records which models suggested the sentences of some spans. A span that the sheet has held before keeps its origin.
insert into stored_span_origins
select distinct $sheet_id, span_key, model
from (select unnest($span_keys::varchar[]) as span_key, unnest($models::varchar[]) as model)
where span_key not in (select span_key from stored_spans where sheet_id = $sheet_id);
