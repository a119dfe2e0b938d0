-- One row is a candidate that may be drawn, the best first: the best of each event, or else of each first article.
with fitting as (
    select headlined_candidates.*, event_id, if($one_per_event, coalesce(event_id, first_id), first_id) as unit
    from headlined_candidates
    left join (select article_id as first_id, event_id from event_members) using (first_id)
    where
        -- What people have made by hand is not what alignment found, and belongs only among the approved.
        ($status::varchar = 'approved' or candidate_id in (select candidate_id from proposals))
        and ($status::varchar is null or status = $status)
        and ($min_confidence::double is null or confidence >= $min_confidence)
        and ($first_day::date is null or published_on >= $first_day)
        and ($last_day::date is null or published_on <= $last_day)
        and (is_paper_pick or not $paper_picks)
)

select
    candidate_id,
    first_id,
    second_id,
    third_id,
    event_id,
    published_on,
    confidence,
    status = 'pending' and candidate_id not in (select candidate_id from stored_decisions) as is_unseen,
from fitting
qualify row_number() over (partition by unit order by tier, confidence desc, candidate_id) = 1
order by tier, confidence desc, candidate_id;
