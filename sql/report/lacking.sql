-- One row is a panel, with what it has of the events in the scope that the other panels reported widely.
with reports as (
    select event_id, position, outlet, published_on, story_id
    from event_articles
    inner join outlets using (outlet)
    left join story_events using (event_id)
),

panels as (
    select position, count(*) as members, sum(members) over () - members as others from outlets group by position
),

widely_reported as (
    select
        event_id,
        panels.position,
        story_id,
        min(published_on) as first_day,
        count(distinct outlet) filter (reports.position != panels.position) as outlets,
        bool_or(reports.position = panels.position) as is_reported,
    from reports
    semi join scoped_articles using (event_id)
    cross join panels
    group by event_id, panels.position, story_id, others
    having outlets >= greatest(2, least(others / 2, 5))
),

well_held as (
    select position, day as first_day
    from outlet_days
    inner join outlets using (outlet)
    group by all
    having avg(is_well_held::integer) >= 0.5
),

-- The grouping can miss a report, and the filters can drop one. So any stored article of the panel within a day counts
-- as related if it is of the same story, or if its headline has two uncommon words of the event's headlines.
headline_words as (
    select distinct article_id, position, published_on, unnest(regexp_extract_all(lower(title), '\pL{4,}')) as word
    from stored_articles
    inner join outlets using (outlet)
),

uncommon_words as (
    from headline_words
    qualify count(*) over (partition by word) <= greatest(5, (select count(*) from stored_articles) / 100)
),

sought_words as (
    select distinct event_id, widely_reported.position, first_day + unnest([-1, 0, 1]) as published_on, word
    from widely_reported
    inner join event_members using (event_id)
    inner join uncommon_words using (article_id)
    where not is_reported
),

related as (
    select event_id, position
    from sought_words
    inner join uncommon_words using (position, published_on, word)
    group by event_id, position, article_id
    having count(*) >= 2
    union
    select widely_reported.event_id, position
    from widely_reported
    inner join reports using (position, story_id)
    where abs(published_on - first_day) <= 1
),

judged as (
    select
        *,
        case
            when is_reported then 'reported'
            when (event_id, position) in (select (event_id, position) from related) then 'related'
            when (position, first_day) in (select (position, first_day) from well_held) then 'not_found'
            else 'too_little_data'
        end as status,
    from widely_reported
),

shown as (
    select event_id, position as lacking, first_day, outlets
    from judged
    where status = 'not_found'
    qualify row_number() over (partition by position order by outlets desc, first_day, event_id) <= $most_events
),

headlines as (
    select
        shown.*,
        min_by({'outlet': outlet, 'title': title, 'url': url, 'published_on': published_on}, article_id, 6) as headlines,
    from shown
    inner join scoped_articles using (event_id)
    group by all
)

select
    position,
    count(*) as events,
    histogram(status) as statuses,
    (
        select list({'outlets': outlets, 'day': first_day, 'headlines': headlines} order by outlets desc, first_day, event_id)
        from headlines
        where lacking = position
    ) as lacked,
from judged
group by position
order by position;
