create or replace view sample_agreement as
with answers as (
    select
        sample,
        candidate_id,
        is_same_event::integer as yes,
        avg(yes) over (partition by sample, lower(judged_by)) as usual_yes,
    from sample_members
    inner join judgements using (candidate_id)
    where is_double and is_same_event is not null
),

-- Chance agreement follows each curator's own share of yes. With just two curators, that is Cohen's kappa.
pairs as (
    select sample, sum(yes) as yeses, product(usual_yes) + product(1 - usual_yes) as by_chance
    from answers
    group by sample, candidate_id
)

select
    sample,
    count(*) as pairs,
    count(*) filter (yeses = 2) as both_yes,
    count(*) filter (yeses = 0) as both_no,
    count(*) filter (yeses = 1) as differing,
    (both_yes + both_no) / count(*) as agreement,
    (agreement - avg(by_chance)) / nullif(1 - avg(by_chance), 0) as kappa,
from pairs
group by sample;

comment on view sample_agreement is 'One row is how far two curators, each blind to the other, agree on "same event" in a sample.';
comment on column sample_agreement.sample is 'The sample''s name.';
comment on column sample_agreement.pairs is 'The candidates that both curators have judged.';
comment on column sample_agreement.both_yes is 'Those that both found to be one event.';
comment on column sample_agreement.both_no is 'Those that neither did.';
comment on column sample_agreement.differing is 'Those on which they differed, whether or not that has been settled since.';
comment on column sample_agreement.agreement is 'The share on which they agreed.';
comment on column sample_agreement.kappa is 'Cohen''s kappa, from each curator''s own share of yes; null if every answer is the same.';
