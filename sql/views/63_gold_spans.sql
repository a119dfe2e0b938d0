create or replace view gold_spans as
select
    span_id, candidate_id, article_id, outlet, sentence_index, start_offset, end_offset, text,
    bias_type, target, polarity, aim, intermediary, intermediary_sentiment, is_quote, speaker, notes,
    target_as_written, speaker_as_written, span_number,
    coalesce(models, []) as suggested_by,
from sheet_spans
left join (
    select sheet_id, span_key, list(model order by model) as models from stored_span_origins group by all
) using (sheet_id, span_key)
where is_gold;

comment on view gold_spans is 'One row is an agreed span of bias, in a triplet whose gold standard is complete.';
comment on column gold_spans.span_id is 'The span. It keeps its id when it is edited.';
comment on column gold_spans.candidate_id is 'The triplet.';
comment on column gold_spans.article_id is 'The article.';
comment on column gold_spans.outlet is 'The outlet''s key.';
comment on column gold_spans.sentence_index is 'Counts from 0, so the sentence begins at triplet_articles.sentence_starts[sentence_index + 1]; null for the title.';
comment on column gold_spans.start_offset is 'Where the span begins in its sentence, in code points from 0.';
comment on column gold_spans.end_offset is 'The first code point after it.';
comment on column gold_spans.text is 'The words marked.';
comment on column gold_spans.bias_type is 'lexical or informational.';
comment on column gold_spans.target is 'The entity that the bias is about, as in entities; as written if it is not one of them.';
comment on column gold_spans.polarity is 'positive or negative, toward the target.';
comment on column gold_spans.aim is 'direct, indirect_ally, indirect_opponent or indirect_general.';
comment on column gold_spans.intermediary is 'Through whom an indirect span reaches its target.';
comment on column gold_spans.intermediary_sentiment is 'positive, neutral or negative, toward the intermediary.';
comment on column gold_spans.is_quote is 'The span is part of a quotation.';
comment on column gold_spans.speaker is 'Who is quoted: a name, other_pro, other_anti (for or against the target) or other_neutral.';
comment on column gold_spans.notes is 'Any remark on the span.';
comment on column gold_spans.target_as_written is 'The target before spellings were merged.';
comment on column gold_spans.speaker_as_written is 'The speaker before spellings were merged.';
comment on column gold_spans.span_number is 'Rises in the order in which spans were made.';
comment on column gold_spans.suggested_by is 'The models whose suggestion stood beside the sentence when an adjudicator added the span; empty for a span of an annotator or an import.';
