-- One row says that an adjudicator added a span in a sentence for which the page showed a model's suggestion.
create table stored_span_origins (
    sheet_id varchar not null,
    span_key varchar not null,
    model varchar not null,
);

-- Earlier spans count where the prediction is still stored. A span kept from an annotator has their side in its key.
insert into stored_span_origins
with added as (
    select distinct on (sheet_id, span_key) sheet_id, span_key, position, sentence_index, noted_at
    from stored_spans
    where not regexp_matches(span_key, '-(first|second)$')
    order by note_id
)

select distinct sheet_id, span_key, model
from added
inner join stored_sheets using (sheet_id)
inner join approved_articles using (decision_id, position)
inner join stored_predictions using (article_id, sentence_index)
where kind = 'adjudicated' and story_id = candidate_id and len(spans) > 0 and predicted_at <= noted_at;

-- One row names the cross-validation by story that measures a trained model, whether or not it has been run.
create table stored_models (
    model_id varchar not null,
    evaluation_id varchar not null,
);
