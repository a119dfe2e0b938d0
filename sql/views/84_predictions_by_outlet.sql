create or replace view predictions_by_outlet as
with latest as (
    select arg_max(model_id, predicted_at) as model_id from stored_predictions group by model
),

-- An article of two triplets is scored in both, and counts once.
by_article as (
    select model, model_id, bias_type, outlet, count(*) as size, count_if(is_biased) as found
    from stored_predictions
    semi join latest using (model_id)
    where not was_trained_on
    group by model, model_id, bias_type, outlet, article_id, group_id
    qualify group_id = min(group_id) over (partition by model, article_id)
),

counted as (
    select
        model, model_id, bias_type, outlet,
        count(*) as articles,
        sum(size)::bigint as sentences,
        sum(found)::bigint as biased,
        biased / sentences as share,
        -- The variance of a ratio whose units are articles, since the sentences of one article are alike.
        (sum(found * found) - 2 * share * sum(found * size) + share * share * sum(size * size))
        / sentences ** 2 * articles / nullif(articles - 1, 0) as share_variance,
        -- How many independent sentences would give that variance.
        if(share_variance > 1e-12, least(sentences, share * (1 - share) / share_variance), articles) as effective_size,
    from by_article
    group by model, model_id, bias_type, outlet
),

measured as (
    select model_id, bias_type, folds, precision, recall
    from stored_models
    inner join evaluations using (evaluation_id)
    where level = 'sentence'
)

select
    model, model_id, bias_type, outlet, articles, sentences, biased, share,
    wilson_bound(share * effective_size, effective_size, -1) as share_low,
    wilson_bound(share * effective_size, effective_size, 1) as share_high,
    precision, recall, folds,
from counted
left join measured using (model_id, bias_type);

comment on view predictions_by_outlet is 'One row is how many of an outlet''s sentences a model, not a person, finds biased in one way. Articles that it learned from are left out.';
comment on column predictions_by_outlet.model is 'The model''s name.';
comment on column predictions_by_outlet.model_id is 'The model of that name that scored last. Its predecessors'' predictions are left out.';
comment on column predictions_by_outlet.bias_type is 'lexical or informational.';
comment on column predictions_by_outlet.outlet is 'The outlet''s key.';
comment on column predictions_by_outlet.articles is 'The articles scored.';
comment on column predictions_by_outlet.sentences is 'Their sentences.';
comment on column predictions_by_outlet.biased is 'Those that the model finds biased.';
comment on column predictions_by_outlet.share is 'biased over sentences, from 0 to 1.';
comment on column predictions_by_outlet.share_low is 'The lower end of the share''s 95% Wilson interval, widened for the likeness of one article''s sentences. It does not cover the model''s errors.';
comment on column predictions_by_outlet.share_high is 'Its upper end.';
comment on column predictions_by_outlet.precision is 'The model''s precision by sentence, in percent, over all outlets of its gold standard and split by story; null until that is evaluated.';
comment on column predictions_by_outlet.recall is 'Its recall, likewise.';
comment on column predictions_by_outlet.folds is 'How many of the 10 folds those two rest on.';
