-- One row is one of some articles, with an approved triplet that has it.
select article_id, candidate_id, decided_by
from taken_articles
where article_id in (select unnest($article_ids::varchar[]))
order by candidate_id;
