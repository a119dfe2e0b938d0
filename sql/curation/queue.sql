-- One row is a candidate in a curator's queue, in its order. Days and words are sought where the page shows them: an
-- approved triplet's as they were approved, and any other's as they are stored and corrected. Only the best $depth
-- candidates are dealt, or all if that is null, and is_cut says that there may be more.
with shown_articles as not materialized (
    select article_id, title, published_on from filtered_articles where not $is_approved
    union all
    select article_id, title, published_on from approved_headlines where $is_approved
),

fitting_articles as (
    select article_id
    from shown_articles
    where
        $has_dates
        and published_on between $first_day and $last_day
        and not list_contains($full_years::integer[], year(published_on))
),

words_of_articles as (
    select article_id, list(word) as words
    from shown_articles
    cross join (select unnest($words::varchar[]) as word, unnest($pieces::varchar[]) as piece)
    where $has_words and has_word(title, word, piece)
    group by article_id
),

with_words as (
    select candidate_id
    from scored_candidates
    left join words_of_articles as first_article on first_article.article_id = first_id
    left join words_of_articles as second_article on second_article.article_id = second_id
    left join words_of_articles as third_article on third_article.article_id = third_id
    where
        $has_words
        and list_has_all(list_concat(first_article.words, second_article.words, third_article.words), $words::varchar[])
),

-- A sample deals each of its members, whatever became of that article's other candidates. One that two curators judge
-- goes to everyone who has not judged it, even if it is retired.
sampled as (
    select
        queued_candidates.* replace (
            case
                when is_open then if(list_contains(judges, lower($person)), 'judged', 'pending')
                when status in ('approved', 'rejected', 'retired') then status
                when is_disputed then 'reserved'
                else 'pending'
            end as status
        ),
        place,
    from queued_candidates
    inner join (select candidate_id, place from sample_members where sample = $sample) using (candidate_id)
    left join (select candidate_id, judges, is_open, is_disputed from double_candidates) using (candidate_id)
),

fitting as (
    select candidate_id, first_id, second_id, third_id, confidence, tier, place
    from (from sampled where $has_sample union all select *, null from queued_candidates where not $has_sample)
    where
        case $status
            when 'undescribed' then status = 'approved' and candidate_id not in (
                select candidate_id from latest_descriptions where main_event is not null and mentions <> []
            )
            when 'disputed' then status = 'reserved' and candidate_id in (
                select candidate_id from double_candidates where is_disputed
            )
            else status = $status
        end
        -- Rounded as a card shows it.
        and coalesce(if(confidence < 0.01, 0, round_even(100 * confidence, 0)), 100) >= $least_percent
        and (not $has_dates or first_id in (select article_id from fitting_articles))
        and (not $has_words or candidate_id in (select candidate_id from with_words))
    order by place, tier, confidence desc, candidate_id
    limit $depth
),

-- A first article comes up once, with its best candidate.
best as (
    select unnest(arg_min(fitting, (tier, -confidence, candidate_id))) from fitting where $is_dealt group by first_id
),

decided_of_events as (
    select event_id, count(*) as decided
    from latest_decisions
    inner join event_members on article_id = first_id
    where action = 'approve' or (action = 'reject' and origin = 'aligned')
    group by event_id
),

-- Every event has its first turn before any has a second, and a candidate that is decided has used a turn. Rejecting
-- a swap or a hand-made triplet uses none.
dealt as (
    select
        best.*,
        coalesce(decided, 0) + row_number() over (
            partition by coalesce(event_id, first_id) order by tier, confidence desc, candidate_id
        ) as turn,
    from best
    left join (select article_id as first_id, event_id from event_members) using (first_id)
    left join decided_of_events using (event_id)
)

select
    first_id,
    second_id,
    third_id,
    confidence,
    turn,
    (select count(*) from fitting) = $depth as is_cut,
    count(*) over () as found,
from (from dealt union all select *, 1 from fitting where not $is_dealt)
order by place, turn, tier, confidence desc, candidate_id
limit $most offset $skipped;
