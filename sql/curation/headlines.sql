-- One row is the outlet, headline and day of one of some articles: as approved if that is asked for or if it is not
-- stored, and otherwise as stored and corrected.
select distinct on (article_id) article_id, outlet, title, published_on
from (
    select article_id, outlet, title, published_on, null as decision_id from filtered_articles
    union all
    select article_id, outlet, title, published_on, decision_id from approved_articles
)
where article_id in (select unnest($article_ids::varchar[]))
order by (decision_id is not null) = $as_approved desc, decision_id desc;
