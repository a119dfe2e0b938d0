-- The one row is what the comparison of the outlets rests on.
select
    count(*) as compared,
    count(*) filter (is_approved) as approved,
    count(*) filter (not is_approved) as undecided,
    avg(confidence) filter (not is_approved) as mean_confidence,
    (select min_confidence from comparison_settings) as min_confidence,
    count(*) filter (has_wire_copy) as wire_copy,
    min(published_on) as first_day,
    max(published_on) as last_day,
    exists (from partial_crawls) as is_partial,
from compared_triplets;
