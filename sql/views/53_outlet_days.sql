create or replace view outlet_days as
with held as (
    select
        outlet,
        event_members.published_on as day,
        count(*) as articles,
        count(*) filter (source = 'live') as live,
        count(*) filter (article_id in (select article_id from stored_listed_addresses)) as listed,
    from event_members
    inner join stored_articles using (article_id)
    group by all
),

usual as (
    select outlet, date_trunc('month', day)::date as month, median(articles) as usual_articles
    from held
    group by all
),

counts as (
    select
        outlets.outlet,
        days.day,
        coalesce(held.articles, 0) as articles,
        coalesce(next_day.articles, 0) as articles_next_day,
        coalesce(usual.usual_articles, 0) as usual_articles,
        exists (
            from partial_crawls
            where partial_crawls.first_day <= days.day + 1 and partial_crawls.last_day >= days.day
        ) as is_partial,
        -- A feed's gap says nothing of days that came mostly from a crawl or an import.
        2 * (coalesce(held.live, 0) + coalesce(next_day.live, 0))
        >= coalesce(held.articles, 0) + coalesce(next_day.articles, 0)
        and exists (
            from feed_gaps
            where
                feed_gaps.outlet = outlets.outlet
                and feed_gaps.first_day <= days.day + 1
                and feed_gaps.last_day >= days.day
        ) as has_feed_gap,
        2 * (coalesce(held.listed, 0) + coalesce(next_day.listed, 0))
        > coalesce(held.articles, 0) + coalesce(next_day.articles, 0) as is_from_lists,
    from (select distinct day from held) as days
    cross join outlets
    left join held on held.outlet = outlets.outlet and held.day = days.day
    left join held as next_day on next_day.outlet = outlets.outlet and next_day.day = days.day + 1
    left join usual on usual.outlet = outlets.outlet and usual.month = date_trunc('month', days.day)
)

select
    *,
    not (is_partial or has_feed_gap or is_from_lists)
    and least(articles, articles_next_day) >= greatest(1, usual_articles / 4)
    and articles + articles_next_day >= greatest(6, usual_articles) as is_well_held,
from counts;

comment on view outlet_days is 'One row is how much the study holds of one outlet on a day that has events.';
comment on column outlet_days.outlet is 'The outlet''s key.';
comment on column outlet_days.day is 'The day of publication.';
comment on column outlet_days.articles is 'Its articles of that day that are in events.';
comment on column outlet_days.articles_next_day is 'The same for the next day, on which an event is often still reported.';
comment on column outlet_days.usual_articles is 'The median of articles, over the days of that month on which the outlet has any.';
comment on column outlet_days.is_partial is 'A crawl of either day stopped early, and fetched only the most promising pages.';
comment on column outlet_days.has_feed_gap is 'The two days rest mainly on live runs, which may have missed articles of either (see feed_gaps).';
comment on column outlet_days.is_from_lists is 'Most articles of the two days were asked for by lists of addresses, which do not show what else was published.';
comment on column outlet_days.is_well_held is 'Absence can count: no partial crawl or feed gap, and not from lists; each of the two days has an article and a quarter of the usual number; and together they have six and the usual number.';
