-- The one row is what the comparison rests on.
select
    scope,
    basis,
    articles,
    compared_articles,
    events,
    (select count(*) from compared_triplets where is_approved) as approved,
    (select count(*) from compared_triplets where not is_approved) as undecided,
from comparison_scope;
