-- F1 from the spans of two sides and those of each that match. It is null if neither side has any.
create or replace macro span_f1(spans, matched, reference_spans, reference_matched) as
case
    when matched > 0
        then 2 * (matched / spans) * (reference_matched / reference_spans) / (matched / spans + reference_matched / reference_spans)
    when spans + reference_spans > 0 then 0
end;

create or replace view span_agreement as
with matchings as (
    select * from (values ('exact'), ('lenient')) as matchings (matching)
),

marked as (
    select
        annotator,
        reference,
        bias_type,
        count_if(not is_reference) as spans,
        count_if(is_reference) as reference_spans,
    from compared_spans
    group by all
),

matched as (
    select
        annotator,
        reference,
        bias_type,
        matching,
        count(distinct span_id) as matched,
        count(distinct reference_span_id) as reference_matched,
    from overlapping_spans
    inner join matchings on matching = 'lenient' or overlap = 1
    group by all
),

counted as (
    select
        pairs.*,
        types.bias_type,
        matchings.matching,
        coalesce(spans, 0)::bigint as spans,
        coalesce(matched, 0) as matched,
        coalesce(reference_spans, 0)::bigint as reference_spans,
        coalesce(reference_matched, 0) as reference_matched,
    from (select annotator, reference, count(*) as triplets from comparisons group by all) as pairs
    cross join (values ('lexical'), ('informational')) as types (bias_type)
    cross join matchings
    left join marked
        on (marked.annotator, marked.reference, marked.bias_type)
        is not distinct from (pairs.annotator, pairs.reference, types.bias_type)
    left join matched
        on (matched.annotator, matched.reference, matched.bias_type, matched.matching)
        is not distinct from (pairs.annotator, pairs.reference, types.bias_type, matchings.matching)
)

select
    *,
    matched / nullif(spans, 0) as precision,
    reference_matched / nullif(reference_spans, 0) as recall,
    span_f1(spans, matched, reference_spans, reference_matched) as f1,
from counted;

comment on view span_agreement is 'One row is how far an annotator''s spans of one type match another''s, or the gold standard''s: the paper''s Table 3.';
comment on column span_agreement.annotator is 'Whose spans are scored. Of a pair, the first by name.';
comment on column span_agreement.reference is 'The annotator whose spans are taken as right; null for the gold standard.';
comment on column span_agreement.triplets is 'The triplets that both have finished. No others count.';
comment on column span_agreement.bias_type is 'lexical or informational. Spans of different types never match.';
comment on column span_agreement.matching is 'exact (the same characters) or lenient (any character in common).';
comment on column span_agreement.spans is 'The annotator''s spans.';
comment on column span_agreement.matched is 'Those that match a span of the reference.';
comment on column span_agreement.reference_spans is 'The reference''s spans.';
comment on column span_agreement.reference_matched is 'Those that match a span of the annotator.';
comment on column span_agreement.precision is 'matched over spans; null if there are none.';
comment on column span_agreement.recall is 'reference_matched over reference_spans; null if there are none.';
comment on column span_agreement.f1 is 'Their harmonic mean; 0 if nothing matches, and null if neither marked anything.';
