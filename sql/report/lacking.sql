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

-- A report of the same story from those days may be of this very event, which the grouping missed.
near as (
    select distinct position, story_id, published_on + unnest([-1, 0, 1]) as first_day from reports where story_id is not null
),

judged as (
    select
        *,
        case
            when is_reported then 'reported'
            when (position, story_id, first_day) in (select (position, story_id, first_day) from near) then 'same_story'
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
