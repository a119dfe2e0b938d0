-- One row is an event of one page of the list, with the count of all that fit: by day, the most widely reported first.
-- Each word may be in any of its headlines. One story is listed from its beginning, and all else from the latest day.
with gaps as (
    select event_id
    from event_coverage
    where $has_lacking and list_contains($lacking::varchar[], outlet)
    group by event_id
    having bool_and(status <> 'reported') and (bool_or(status = 'not_found') or not $only_not_found)
),

with_words as (
    select event_id
    from event_articles
    where $has_words
    group by event_id
    having has_all_words(string_agg(title, ' '), $words, $pieces)
)

select event_id, first_day, article_id, count(*) over () as found
from event_spans
where
    first_day <= $last_day
    and last_day >= $first_day
    and outlets >= $least_outlets
    and (not $has_lacking or event_id in (select event_id from gaps))
    and (not $has_words or event_id in (select event_id from with_words))
    and ($story_id = '' or event_id in (select event_id from story_events where story_id = $story_id))
order by if($story_id = '', null, first_day), first_day desc, outlets desc, articles desc, event_id
limit $most offset $skipped;
