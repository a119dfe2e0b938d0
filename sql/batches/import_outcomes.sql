-- One row is what save_articles has just done with an imported article.
select
    article_id,
    best_incoming.outlet,
    best_incoming.source_file as file,
    best_incoming.source_offset as line,
    case
        when rivals.article_id is null then 'added'
        when
            (
                rivals.title,
                coalesce(rivals.own_day, rivals.published_on),
                rivals.text_sha256,
                rivals.section,
                rivals.byline,
                rivals.extra
            ) is not distinct from (
                best_incoming.title,
                best_incoming.published_on,
                best_incoming.text_sha256,
                best_incoming.section,
                best_incoming.byline,
                best_incoming.extra
            )
            then 'unchanged'
        when article_id in (select article_id from replaced) then 'replaced'
        else 'shorter'
    end as outcome,
from best_incoming
left join rivals using (article_id);
