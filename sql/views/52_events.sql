-- One row is an event without its headline. A filter on event_id or first_day reaches the table.
create or replace view event_spans as
select
    event_id,
    event_day as first_day,
    max(published_on) as last_day,
    count(*) as articles,
    count(distinct outlet) as outlets,
    arg_min(article_id, (-centrality, published_on, article_id)) as article_id,
from event_members
inner join (select article_id, outlet from stored_articles) using (article_id)
group by event_id, event_day;

create or replace view events as
select event_id, first_day, last_day, title, article_id, articles, outlets
from event_spans
inner join stored_articles using (article_id);

comment on view events is 'One row is one happening, reported by one outlet or more. Its preview, a reaction to it and the next development are other events.';
comment on column events.event_id is 'A hash of the id of its earliest article, so it changes if an earlier one joins.';
comment on column events.first_day is 'The day of its earliest article.';
comment on column events.last_day is 'The day of its latest article.';
comment on column events.title is 'The headline of its most typical article.';
comment on column events.article_id is 'Its most typical article: the one of highest centrality.';
comment on column events.articles is 'How many articles report it, duplicates included.';
comment on column events.outlets is 'How many outlets report it.';
