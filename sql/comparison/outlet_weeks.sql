-- One row is an outlet's articles of one week, with all that the search for boilerplate reads of them.
select
    outlet,
    list(
        {'article_id': article_id, 'content': concat_ws(' ', article_id, text_sha256, event_id, published_on)}
        order by article_id
    ) as articles,
from study_articles
group by outlet, date_trunc('week', published_on)
order by outlet, date_trunc('week', published_on);
