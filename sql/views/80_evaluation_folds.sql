create or replace view evaluation_folds as
select
    evaluation_id, model, split, fold, level, bias_type, unit, hits, false_alarms, misses,
    100 * hits / greatest(1, hits + false_alarms) as precision,
    100 * hits / greatest(1, hits + misses) as recall,
    200 * hits / greatest(1, 2 * hits + false_alarms + misses) as f1,
    settings, seconds, evaluated_at,
from stored_fold_counts;

comment on view evaluation_folds is 'One row is a model''s score at one level, for one type of bias and one unit, in one fold.';
comment on column evaluation_folds.evaluation_id is 'A hash of the gold data, the model, its settings and the split.';
comment on column evaluation_folds.model is 'The model''s name.';
comment on column evaluation_folds.split is 'story (a triplet stays within one fold) or sentence (the paper''s).';
comment on column evaluation_folds.fold is 'From 1 to 10.';
comment on column evaluation_folds.level is 'sentence; token (within sentences that hold a gold span of the type); or pipeline (tokens of all sentences).';
comment on column evaluation_folds.bias_type is 'lexical or informational.';
comment on column evaluation_folds.unit is 'What is counted: sentence, word, or span (right only if both its ends are).';
comment on column evaluation_folds.hits is 'Marked by the model and in the gold standard.';
comment on column evaluation_folds.false_alarms is 'Marked by the model only.';
comment on column evaluation_folds.misses is 'Marked in the gold standard only.';
comment on column evaluation_folds.precision is 'In percent.';
comment on column evaluation_folds.recall is 'In percent.';
comment on column evaluation_folds.f1 is 'In percent.';
comment on column evaluation_folds.settings is 'The model''s version, encoder, lexicon and seed, as JSON; or bundled, for the folds that came with the bundled model.';
comment on column evaluation_folds.seconds is 'How long the whole fold took.';
comment on column evaluation_folds.evaluated_at is 'When it ended, in UTC.';
