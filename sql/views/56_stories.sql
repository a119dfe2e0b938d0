-- One row is one month's part of a story. A story has the id of its first part.
create or replace view linked_story_parts as
with recursive links as (
    select part_id, part_id as story_id from story_parts where earlier_part_id is null
    union all
    select story_parts.part_id, links.story_id
    from links
    inner join story_parts on story_parts.earlier_part_id = links.part_id
)

select story_id, month, name, event_ids from links inner join story_parts using (part_id);

create or replace view story_events as
select story_id, unnest(event_ids) as event_id from linked_story_parts;

comment on view story_events is 'One row is an event''s place in a running story. Every event has exactly one.';
comment on column story_events.story_id is 'The story.';
comment on column story_events.event_id is 'The event.';

create or replace view stories as
with names as (
    select story_id, nullif(arg_min(name, (name = '', -len(event_ids), month)), '') as phrase from linked_story_parts group by story_id
)

select
    story_id,
    coalesce(phrase, arg_min(title, (-centrality, published_on, article_id)), '') as name,
    min(published_on) as first_day,
    max(published_on) as last_day,
    count(distinct event_id) as events,
    count(*) as articles,
    count(distinct outlet) as outlets,
from names
inner join story_events using (story_id)
inner join event_articles using (event_id)
group by story_id, phrase;

comment on view stories is 'One row is a running story, of one event or many, such as a recount or a nomination.';
comment on column stories.story_id is 'A hash of the id of its first event, so it changes if an earlier one joins.';
comment on column stories.name is 'A phrase that its reports share, or for a small story its most typical headline. Two stories can have the same name.';
comment on column stories.first_day is 'The day of its earliest article.';
comment on column stories.last_day is 'The day of its latest article.';
comment on column stories.events is 'How many events it has.';
comment on column stories.articles is 'How many articles report them, duplicates included.';
comment on column stories.outlets is 'How many outlets report them.';
