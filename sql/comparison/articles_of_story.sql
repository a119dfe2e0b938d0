-- One row is an article of `narrowed` that reports an event of one story.
select article_id
from identified_articles
semi join narrowed using (article_id)
where event_id in (select event_id from story_events where story_id = $story);
