-- The one row counts what the table `export` holds. The word limits apply to triplets alone.
with unfiltered as (
    select article_id
    from filtered_articles
    where rejection is not null and ($has_triplets or rejection not in ('too_short', 'too_long'))
)

select
    count(*) as articles,
    count(distinct article_id) as distinct_articles,
    min(date) as first_day,
    max(date) as last_day,
    coalesce(list(distinct outlet), []) as outlets,
    count(distinct article_id) filter (article_id in (from unfiltered)) as unfiltered,
from export;
