-- One row is what live runs have lately had from an outlet that they ask.
select
    outlet,
    coalesce(
        (
            select strftime(max(captured_at), '%Y-%m-%d %H:%M UTC')
            from stored_articles
            where source = 'live' and stored_articles.outlet = outlets.outlet
        ),
        'none'
    ) as last_new_article,
    strftime(max(checked_at), '%Y-%m-%d %H:%M UTC') as last_asked,
    format(
        '{} of {}', count(*) filter (kind <> 'home page' and state = 'working'), count(*) filter (kind <> 'home page')
    ) as feeds_working,
    (select count(*) from stored_links where outcome = 'to_fetch' and stored_links.outlet = outlets.outlet) as to_fetch,
from outlets
inner join feeds using (outlet)
group by outlet, place
order by place;
