-- Stores the alignment of one month.
insert into aligned_months values ($month, $fingerprint);

insert into proposals by name
select $month as month, * from month_candidates;

insert into duplicates by name
select $month as month, * from month_duplicates;

insert into event_members by name
select $month as month, * from month_events;

insert into story_parts by name
select $month as month, * from month_stories;

-- An event that began in the month before is the event that that month gave its earliest
-- article. Both ends of this month are joined, so it does not matter which is saved first.
update event_members as later
set event_id = earlier.event_id, event_day = earlier.event_day
from event_members as earlier
where
    later.month between $month and last_day($month) + 1
    and earlier.month between date_trunc('month', $month - 1)::date and $month
    and earlier.month < later.month
    and earlier.article_id = later.earliest_id;
