create or replace view predictions as
select
    model, model_id, nullif(group_id, article_id) as candidate_id, article_id, outlet,
    sentence_index, sentence, bias_type, score, is_biased, was_trained_on, predicted_at,
from stored_predictions;

comment on view predictions is 'One row is what a model, not a person, says of one type of bias in one sentence.';
comment on column predictions.model is 'The model''s name.';
comment on column predictions.model_id is 'A hash of its training data and settings.';
comment on column predictions.candidate_id is 'The triplet that the article was read in; null if it is in none.';
comment on column predictions.article_id is 'The article.';
comment on column predictions.outlet is 'The outlet''s key.';
comment on column predictions.sentence_index is 'Counts from 0, as in gold_spans.';
comment on column predictions.sentence is 'The sentence as it was scored.';
comment on column predictions.bias_type is 'lexical or informational.';
comment on column predictions.score is 'From 0 to 1, higher where bias is likelier. It is no calibrated probability.';
comment on column predictions.is_biased is 'The model''s decision.';
comment on column predictions.was_trained_on is 'The model learned from this article''s gold spans, so agreement with them proves nothing.';
comment on column predictions.predicted_at is 'When, in UTC.';
