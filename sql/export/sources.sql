-- One row is a source or a crawl, with the articles of it that the study kept and that the table `export` holds.
-- The word limits apply to triplets alone.
with counted as (
    select source, crawl, published_on as day, 1 as kept, 0 as exported
    from articles
    where verdict = 'kept' or (not $has_triplets and verdict in ('too_short', 'too_long'))
    union all
    select source, crawl, date, 0, 1 from (select distinct article_id, source, crawl, date from export)
)

select source, crawl, min(day) as first_day, max(day) as last_day, sum(kept) as kept, sum(exported) as exported
from counted
group by all
order by source, crawl;
