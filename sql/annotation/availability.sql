-- One row is an approved triplet, with what decides whether a person may take it. The first to assign comes first.
with work as (
    select
        edition,
        count(*) filter (is_annotation) as annotators,
        bool_or(is_annotation and lower(opened_by) = lower($person)) as is_mine,
        bool_or(set_aside_because = 'released' and lower(opened_by) = lower($person)) as was_mine,
        bool_or(is_gold) as is_gold,
        bool_or(is_gold and kind = 'imported') as is_imported,
    from sheets
    group by edition
),

-- Whoever has decided, described or corrected an article has seen it under its outlet's name.
curated_articles as (
    select unnest([first_id, second_id, third_id]) as article_id
    from stored_decisions
    where
        lower(decided_by) = lower($person)
        or candidate_id in (select candidate_id from stored_descriptions where lower(described_by) = lower($person))
    union
    select article_id from stored_corrections where lower(corrected_by) = lower($person)
)

select
    candidate_id,
    edition,
    coalesce(annotators, 0) < 2 and is_mine is not true as has_room,
    is_gold is true as is_gold,
    is_imported is true as is_imported,
    candidate_id in (select candidate_id from triplet_entities) as has_entities,
    candidate_id in (
        select candidate_id from approved_headlines semi join curated_articles using (article_id)
    ) as is_curated_by_them,
from editions
left join work using (edition)
order by was_mine is true, coalesce(annotators, 0) desc, edition;
