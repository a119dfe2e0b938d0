-- One row is an article of one of some events: first those that suit a triplet, then the most typical.
select
    event_members.event_id,
    article_id,
    filtered_articles.outlet,
    filtered_articles.title,
    event_members.published_on,
    (select min(candidate_id) from taken_articles where taken_articles.article_id = event_members.article_id) as triplet_id,
from event_members
inner join filtered_articles using (article_id)
where event_id in (select unnest($event_ids::varchar[]))
order by centrality = 0, rejection is not null, centrality desc, article_id;
