-- One row is a free article for one place of a triplet, best first: those in an event with an article that would
-- stay, and then the others that alignment would also put there.
with neighbours as (
    select first_id, second_id, third_id, confidence
    from proposals
    -- Below that, runners-up are noise that would bury what a search finds.
    where confidence >= 0.05 and (first_id = $first_id or (second_id = $second_id and third_id = $third_id))
),

proposed as (
    select article_id, max(confidence) as confidence
    from (select unnest([first_id, second_id, third_id]) as article_id, confidence from neighbours)
    group by article_id
),

-- A duplicate has no centrality.
fellows as (
    select
        fellow.article_id,
        fellow.centrality,
        list(list_position([$first_id, $second_id, $third_id], own.article_id)) as shares_with,
    from event_members as own
    inner join event_members as fellow using (event_id)
    where own.article_id in ($first_id, $second_id, $third_id) and fellow.centrality > 0
    group by all
)

select position, article_id, outlet, title, coalesce(shares_with <> [position], false) as is_same_event
from proposed
full join fellows using (article_id)
inner join stored_articles using (article_id)
inner join outlets using (outlet)
where
    (is_same_event or confidence is not null)
    and article_id not in ($first_id, $second_id, $third_id)
    and article_id not in (select article_id from taken_articles)
order by
    is_same_event desc,
    confidence desc nulls last,
    word_count not between (select min_words from stored_settings) and (select max_words from stored_settings),
    centrality desc,
    article_id;
