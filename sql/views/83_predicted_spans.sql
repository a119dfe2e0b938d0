create or replace view predicted_spans as
select
    model, model_id, nullif(group_id, article_id) as candidate_id, article_id, outlet, sentence_index,
    span.start_offset, span.end_offset, sentence[span.start_offset + 1:span.end_offset] as text, bias_type, score,
from (select *, unnest(spans) as span from stored_predictions);

comment on view predicted_spans is 'One row is a span that a model, not a person, marks in a sentence that it finds biased.';
comment on column predicted_spans.model is 'The model''s name.';
comment on column predicted_spans.model_id is 'A hash of its training data and settings.';
comment on column predicted_spans.candidate_id is 'The triplet that the article was read in; null if it is in none.';
comment on column predicted_spans.article_id is 'The article.';
comment on column predicted_spans.outlet is 'The outlet''s key.';
comment on column predicted_spans.sentence_index is 'Counts from 0, as in gold_spans.';
comment on column predicted_spans.start_offset is 'Where the span begins in its sentence, in code points from 0.';
comment on column predicted_spans.end_offset is 'The first code point after it.';
comment on column predicted_spans.text is 'The words marked.';
comment on column predicted_spans.bias_type is 'lexical or informational.';
comment on column predicted_spans.score is 'The score of its sentence.';
