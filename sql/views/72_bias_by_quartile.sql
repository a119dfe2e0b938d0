-- An end of Wilson's 95% interval for a share: side is -1 for the lower and 1 for the upper.
create or replace macro wilson_bound(hits, total, side) as
least(1, greatest(0,
    (hits + 1.96 ** 2 / 2 + side * 1.96 * sqrt(hits * (total - hits) / total + 1.96 ** 2 / 4)) / (total + 1.96 ** 2)
));

create or replace macro quartiles_of_sources(by_panel) as table
-- By the sentence's middle, so that the first quartile is not always the one that gets a spare sentence.
with placed as (
    select
        if(by_panel, panel, gold_spans.outlet) as source,
        bias_type,
        1 + (4 * sentence_index + 2) // len(sentence_starts) as place,
    from gold_spans
    inner join triplet_articles using (candidate_id, article_id)
    where sentence_index is not null
),

counted as (
    select source, bias_type, quartile, count_if(place = quartile)::bigint as spans, count(*) as total
    from placed
    cross join range(1, 5) as quartiles (quartile)
    group by bias_type, quartile, rollup (source)
)

select
    source,
    bias_type,
    quartile,
    spans,
    spans / total as share,
    wilson_bound(spans, total, -1) as share_low,
    wilson_bound(spans, total, 1) as share_high,
from counted;

create or replace view bias_by_quartile as
select source as outlet, * exclude (source) from quartiles_of_sources(false);

comment on view bias_by_quartile is 'One row is how much of an outlet''s bias of one type lies in one quarter of its articles: the paper''s Figure 2.';
comment on column bias_by_quartile.outlet is 'The outlet''s key; null for all outlets together.';
comment on column bias_by_quartile.bias_type is 'lexical or informational.';
comment on column bias_by_quartile.quartile is '1 to 4: the quarter of the body''s sentences in which the middle of the span''s sentence falls.';
comment on column bias_by_quartile.spans is 'Gold spans there. Those in titles are left out.';
comment on column bias_by_quartile.share is 'Their share of the four quartiles'' spans, from 0 to 1.';
comment on column bias_by_quartile.share_low is 'The lower end of the share''s 95% Wilson interval.';
comment on column bias_by_quartile.share_high is 'Its upper end.';
