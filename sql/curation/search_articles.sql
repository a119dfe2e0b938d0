-- One row is an article that has all the words, with the count of all such: first the runners-up, then those most
-- like the hints.
-- Bodies are slow to decompress, so they count only within a few days.
with bodies as (
    select article_id, lower(text) as body
    from filtered_articles
    where $in_text and published_on between $first_day and $last_day and ($any_outlet or list_contains($outlets::varchar[], outlet))
),

searched as (
    select article_id, outlet, title, published_on, word_count, verdict, lower(title) as headline, body
    from articles
    left join bodies using (article_id)
    where
        not list_contains($left_out::varchar[], article_id)
        and ($any_outlet or list_contains($outlets::varchar[], outlet))
        and (not $has_dates or published_on between $first_day and $last_day)
        and (not $has_words or has_all_words(concat_ws(' ', title, url, body), $words, $pieces))
),

hinted as (
    select article_id, contains(headline, hint)::integer + (contains(left(body, 800), hint) is true)::integer as hits, hint
    from searched
    cross join (select unnest($hints::varchar[]) as hint)
    where hits > 0
),

-- A hint counts for more the fewer articles have it.
likeness as (
    select article_id, sum(weight) as likeness
    from (select article_id, hits / sqrt(count(*) over (partition by hint)) as weight from hinted)
    group by article_id
)

select
    searched.* exclude (headline, body),
    list_position($runners_up::varchar[], article_id) as runner_up,
    article_id in (select article_id from taken_articles) as is_taken,
    (select count(*) from searched) as found,
from searched
left join likeness using (article_id)
order by runner_up nulls last, verdict = 'not_political', likeness desc nulls last, published_on desc, article_id
limit $most offset $skipped;
