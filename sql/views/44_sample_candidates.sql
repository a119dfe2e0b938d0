create or replace view sample_candidates as
-- A swap keeps the first article, or else the other two.
with stand_ins as (
    select members.candidate_id, approved.candidate_id as triplet_id
    from sample_members as members
    inner join latest_decisions as approved using (first_id)
    where action = 'approve'
    union
    select members.candidate_id, approved.candidate_id
    from sample_members as members
    inner join latest_decisions as approved using (second_id, third_id)
    where action = 'approve'
),

nearest as (
    select candidate_id, arg_min(triplet_id, (triplet_id <> candidate_id, triplet_id)) as triplet_id
    from stand_ins
    group by candidate_id
)

select
    sample,
    place,
    candidate_id,
    stratum,
    weight,
    members.confidence,
    is_double,
    case
        when action = 'approve' then 'approved'
        when action = 'reject' then 'rejected'
        when is_open then 'pending'
        when triplet_id is not null then 'mended'
        when
            members.second_id in (select article_id from taken_articles)
            or members.third_id in (select article_id from taken_articles)
            then 'retired'
        when is_disputed then 'disputed'
        else 'pending'
    end as outcome,
    triplet_id,
from sample_members as members
left join latest_decisions using (candidate_id)
left join double_candidates using (candidate_id)
left join nearest using (candidate_id);

comment on view sample_candidates is 'One row is a candidate''s place in a sample. No run changes which candidates a sample has.';
comment on column sample_candidates.sample is 'The sample''s name.';
comment on column sample_candidates.place is 'Its place in the sample''s random order, from 1.';
comment on column sample_candidates.candidate_id is 'The candidate.';
comment on column sample_candidates.stratum is 'The stratum that it was drawn from; all for a sample without strata.';
comment on column sample_candidates.weight is 'How many candidates of the population it stands for: its stratum''s size over the number drawn from it.';
comment on column sample_candidates.confidence is 'Its confidence when it was drawn.';
comment on column sample_candidates.is_double is 'This sample gives it to two curators.';
comment on column sample_candidates.outcome is 'pending, approved, rejected, disputed (its two curators differ), mended (another triplet stands for it) or retired (another triplet has taken one of its articles).';
comment on column sample_candidates.triplet_id is 'The approved triplet that stands for it: itself, or one that has its first article or both the others.';
