create or replace view outlet_agreement as
with matches as (
    select unnest([span_id, reference_span_id]) as span_id, overlap from overlapping_spans where reference is not null
),

spans as (
    select panel, outlet, bias_type, is_reference, matching, overlap = 1 or (matching = 'lenient' and overlap > 0) as is_matched
    from compared_spans
    inner join outlets using (outlet)
    left join (select span_id, max(overlap) as overlap from matches group by span_id) using (span_id)
    cross join (values ('exact'), ('lenient')) as matchings (matching)
    where reference is not null
),

counted as (
    select
        panel,
        outlet,
        bias_type,
        matching,
        count(*) filter (not is_reference) as spans,
        count(*) filter (not is_reference and is_matched) as matched,
        count(*) filter (is_reference) as reference_spans,
        count(*) filter (is_reference and is_matched) as reference_matched,
    from spans
    group by bias_type, matching, panel, rollup (outlet)
)

select *, span_f1(spans, matched, reference_spans, reference_matched) as f1 from counted;

comment on view outlet_agreement is 'One row is how far annotators match each other''s spans of one type in the articles of an outlet or a panel, all pairs of annotators together.';
comment on column outlet_agreement.panel is 'The panel''s key.';
comment on column outlet_agreement.outlet is 'The outlet''s key; null for the whole panel.';
comment on column outlet_agreement.bias_type is 'lexical or informational.';
comment on column outlet_agreement.matching is 'exact or lenient, as in span_agreement.';
comment on column outlet_agreement.spans is 'The spans of the first annotator, by name, of each pair.';
comment on column outlet_agreement.matched is 'Those that match a span of the second.';
comment on column outlet_agreement.reference_spans is 'The spans of the second annotator of each pair.';
comment on column outlet_agreement.reference_matched is 'Those that match a span of the first.';
comment on column outlet_agreement.f1 is 'The harmonic mean of the two shares that match; 0 if nothing matches.';
