-- One row is a candidate, proposed, decided or sampled, with its three articles' ids.
create or replace view scored_candidates as
with known as (
    select * exclude (month), 'aligned' as origin, false as is_only_sampled
    from proposals
    union all by name
    select
        candidate_id,
        first_id,
        second_id,
        third_id,
        similarity,
        confidence,
        false as is_paper_pick,
        is_wire_copy,
        shared_terms,
        origin,
        sample is not null as is_only_sampled,
    from (from latest_decisions union all by name select *, 'aligned' as origin from undecided_members)
    anti join proposals using (candidate_id)
    -- Once a decision is undone, the panels may change in a way that its articles do not fit.
    where candidate_id not in (select candidate_id from decided_articles anti join outlets using (position, outlet))
    qualify row_number() over (partition by candidate_id order by drawn_at desc) = 1
)

select
    known.*,
    case
        when latest_decisions.action = 'approve' then 'approved'
        when latest_decisions.action = 'reject' then 'rejected'
        when
            known.first_id in (select article_id from taken_articles)
            or known.second_id in (select article_id from taken_articles)
            or known.third_id in (select article_id from taken_articles)
            then 'retired'
        else 'pending'
    end as status,
    -- Wire copy shows no bias, yet it is worth more than a likely mismatch.
    2 * (coalesce(known.confidence, 0) < 0.5)::integer + known.is_wire_copy::integer as tier,
from known
left join latest_decisions using (candidate_id);

-- One row is a candidate with its status in the queue. Rejecting what alignment proposed for a first article sets aside
-- that article's weaker candidates. Rejecting a swap or a hand-made triplet says nothing of them. A first article is
-- reserved while two curators have a candidate of it to judge, or differ on one. So is that candidate's other pair
-- until they have judged it.
create or replace view queued_candidates as
with rejections as (
    select latest_decisions.first_id, max(coalesce(proposals.confidence, latest_decisions.confidence)) as confidence
    from latest_decisions
    left join proposals using (candidate_id)
    where action = 'reject' and origin = 'aligned'
    group by all
),

-- No list, filter or order may give away the confidence of these.
blind as (
    select candidate_id, second_id, third_id from double_candidates where is_open
)

select scored_candidates.* replace (
    if(candidate_id in (select candidate_id from blind), null, scored_candidates.confidence) as confidence,
    if(candidate_id in (select candidate_id from blind), null, tier) as tier,
    case
        when status <> 'pending' then status
        when first_id in (select first_id from double_candidates where is_open or is_disputed) then 'reserved'
        when second_id in (select second_id from blind) and third_id in (select third_id from blind) then 'reserved'
        when is_only_sampled then 'only_sampled'
        -- An undone swap or hand-made triplet is nobody's proposal.
        when scored_candidates.confidence is null then 'withdrawn'
        when scored_candidates.confidence <= rejections.confidence then 'set_aside'
        else 'pending'
    end as status
)
from scored_candidates
left join rejections using (first_id);
