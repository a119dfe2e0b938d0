-- Notes the articles that attention is a share of: all that the study holds from the days of the scope.
create or replace temp table held_articles as
select
    event_id,
    story_id,
    position,
    article_id,
    published_on,
    article_id in (select article_id from scoped_articles) as is_in_scope,
from event_articles
inner join outlets using (outlet)
left join story_events using (event_id)
where centrality > 0 and published_on between $first_day and $last_day;
