-- One row is two finished sets of spans on one triplet. A null reference is the gold standard.
create or replace view comparisons as
with finished as (
    select candidate_id, annotator from annotations where finished_at is not null
)

select one.candidate_id, one.annotator, other.annotator as reference
from finished as one
inner join finished as other on other.candidate_id = one.candidate_id and other.annotator > one.annotator
union all
select candidate_id, annotator, null
from finished
semi join gold_triplets using (candidate_id);

-- One row is a span on one side of a comparison. The same words, type and target count once.
create or replace view compared_spans as
with spans as (
    select distinct on (annotator, candidate_id, article_id, sentence_index, start_offset, end_offset, bias_type, target) *
    from (select * from annotator_spans union all by name select * from gold_spans)
    order by span_number
)

select
    comparisons.*,
    spans.annotator is distinct from comparisons.annotator as is_reference,
    span_id,
    span_number,
    article_id,
    outlet,
    sentence_index,
    start_offset,
    end_offset,
    bias_type,
    target,
    polarity,
    if(aim = 'direct', 'direct', 'indirect') as aim,
from comparisons
inner join spans using (candidate_id)
where spans.annotator = comparisons.annotator or spans.annotator is not distinct from comparisons.reference;

-- One row is two spans of one type, one from each side of a comparison, that share a character.
-- Their overlap is the characters in both over those in either.
create or replace view overlapping_spans as
select
    one.* exclude (is_reference, start_offset, end_offset),
    other.span_id as reference_span_id,
    other.span_number as reference_span_number,
    other.target as reference_target,
    other.polarity as reference_polarity,
    other.aim as reference_aim,
    (least(one.end_offset, other.end_offset) - greatest(one.start_offset, other.start_offset))
    / (greatest(one.end_offset, other.end_offset) - least(one.start_offset, other.start_offset)) as overlap,
from compared_spans as one
inner join compared_spans as other
    on other.candidate_id = one.candidate_id
    and other.annotator = one.annotator
    and other.reference is not distinct from one.reference
    and other.article_id = one.article_id
    and other.sentence_index is not distinct from one.sentence_index
    and other.bias_type = one.bias_type
where not one.is_reference and other.is_reference and overlap > 0;
