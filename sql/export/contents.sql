-- The one row counts what the table `export` holds.
with unfiltered as (
    select article_id from filtered_articles where rejection is not null
)

select
    count(*) as articles,
    count(distinct article_id) as distinct_articles,
    min(date) as first_day,
    max(date) as last_day,
    count(distinct candidate_id) filter (status = 'approved') as approved,
    count(distinct candidate_id) filter (status = 'rejected') as rejected,
    count(distinct candidate_id) filter (origin = 'mended') as mended,
    count(distinct candidate_id) filter (origin = 'by_hand') as by_hand,
    count(distinct candidate_id) filter (origin not in ('aligned', 'mended', 'by_hand')) as imported,
    count(distinct candidate_id) filter (is_wire_copy) as wire_copy,
    count(distinct article_id) filter (article_id in (from unfiltered)) as unfiltered,
from export;
