-- One row is how many articles an outlet or a panel has in the scope.
with counts as (
    select
        position,
        panel,
        source as outlet,
        count(*) as articles,
        count(*) filter (is_wire_copy) as wire_copy,
        count(*) filter (is_compared) as compared,
        count(distinct event_id) filter (is_compared) as events,
        round(median(words) filter (is_compared))::integer as words,
    from (select * exclude (position) from scoped_articles) as articles
    inner join comparison_sources on comparison_sources.member = articles.outlet
    group by all
)

select counts.*
from counts
left join outlets on outlets.outlet = counts.outlet
order by counts.position, place nulls first;
