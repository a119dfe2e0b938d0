create or replace view event_articles as
select
    event_members.event_id,
    event_members.article_id,
    stored_articles.outlet,
    event_members.published_on,
    stored_articles.title,
    event_members.centrality,
from event_members
inner join stored_articles using (article_id);

comment on view event_articles is 'One row is an article''s place in an event. Every whole, political, non-editorial article has one, whatever its length.';
comment on column event_articles.event_id is 'The event.';
comment on column event_articles.article_id is 'The article.';
comment on column event_articles.outlet is 'The outlet''s key.';
comment on column event_articles.published_on is 'The day of publication.';
comment on column event_articles.title is 'The headline.';
comment on column event_articles.centrality is 'How many of the event''s articles, itself included, are expected to report what this one does. The most typical report has the highest, and a duplicate has 0.';
