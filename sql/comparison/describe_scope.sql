-- Makes this session's views say which scope they hold.
create temp table stored_scope as
select
    $scope as scope,
    $about::varchar as about,
    $first_day::date as first_day,
    $last_day::date as last_day,
    $story::varchar as story_id,
    $columns::varchar[] as columns,
    basis,
    min_confidence,
    $is_complete as is_complete,
    $state as state,
from comparison_basis;
