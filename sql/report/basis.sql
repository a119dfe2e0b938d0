-- The one row is what the comparison of the outlets rests on.
with articles as (
    select
        count(distinct event_id) as all_events,
        min(published_on) as earliest,
        max(published_on) as latest,
        count(*) filter (is_wire_copy) as wire_copy,
    from scoped_articles
),

triplets as (
    select count(*) filter (is_approved) as approved, count(*) filter (not is_approved) as undecided
    from compared_triplets
)

select
    *,
    (select name from stories where stories.story_id = comparison_scope.story_id) as story_name,
    exists (from partial_crawls) as is_partial,
    exists (from settings where is_demo) as is_demo,
from comparison_scope, articles, triplets;
