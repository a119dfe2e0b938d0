-- One row is a gold span in the body of an article, unless it began as a suggestion of the model to be scored.
select distinct candidate_id, article_id, sentence_index, bias_type, start_offset, end_offset
from gold_spans
where sentence_index is not null and list_contains(suggested_by, $scored_model::varchar) is not true
order by all;
