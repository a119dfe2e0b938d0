-- One row is what an outlet has given for a range of days.
select
    outlets.outlet,
    outlets.name,
    count(articles.article_id) as articles,
    count(*) filter (articles.verdict = 'kept') as kept,
    count(*) filter (articles.verdict = 'too_short') as too_short,
    count(*) filter (articles.verdict = 'too_long') as too_long,
    min(articles.published_on) as first_day,
    max(articles.published_on) as last_day,
from outlets
left join articles
    on articles.outlet = outlets.outlet
    and coalesce(articles.published_on between $first_day and $last_day, true)
group by outlets.place, outlets.outlet, outlets.name
order by outlets.place;
