-- One row is a span that a model marks in a triplet, in a sentence that reads the same at this approval.
select position, sentence_index, span.start_offset, span.end_offset, bias_type, model
from (select *, unnest(spans) as span from stored_predictions where group_id = $candidate_id)
inner join approved_articles using (article_id)
where
    decision_id = $decision_id
    and sentence = text[sentence_starts[sentence_index + 1] + 1:sentence_ends[sentence_index + 1]]
order by all;
