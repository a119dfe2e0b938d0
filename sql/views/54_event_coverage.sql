create or replace view event_coverage as
with reports as (
    select event_id, outlet, count(*) as articles, min(published_on) as first_day, max(published_on) as last_day
    from event_articles
    group by all
)

select
    event_days.event_id,
    event_days.event_day,
    outlet_days.outlet,
    case
        when reports.articles is not null then 'reported'
        when outlet_days.is_well_held then 'not_found'
        else 'too_little_data'
    end as status,
    coalesce(reports.articles, 0) as articles,
    reports.first_day,
    reports.last_day,
    outlet_days.articles + outlet_days.articles_next_day as articles_held,
from (select distinct event_id, event_day from event_members) as event_days
inner join outlet_days on outlet_days.day = event_days.event_day
left join reports on reports.event_id = event_days.event_id and reports.outlet = outlet_days.outlet;

comment on view event_coverage is 'One row is what the study holds of one outlet on one event. The study is a sample, so no status means that the outlet omitted the event.';
comment on column event_coverage.event_id is 'The event.';
comment on column event_coverage.event_day is 'The event''s first day.';
comment on column event_coverage.outlet is 'The outlet''s key.';
comment on column event_coverage.status is 'reported; not_found, though the outlet is well held on those days (see outlet_days); or too_little_data.';
comment on column event_coverage.articles is 'How many of the outlet''s articles report the event.';
comment on column event_coverage.first_day is 'The day of the outlet''s first report; null if it has none.';
comment on column event_coverage.last_day is 'The day of the outlet''s last report; null if it has none.';
comment on column event_coverage.articles_held is 'The outlet''s articles on any event, on the event''s first day and the next.';
