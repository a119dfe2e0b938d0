-- One row is an article of a block that has yet to be searched for boilerplate, with about what that takes.
select block_id, article_id, event_id, published_on, stored_day, is_approved, [$step] as steps, 0.0007::double as seconds
from identified_articles
where block_id not in (select work_id from finished_work where step = $step)
order by min(published_on) over (partition by block_id), block_id, article_id;
