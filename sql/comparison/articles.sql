-- One row is an article of the triplets in `wanted`, as approved where it is.
with members as (
    select content_id, candidate_id, is_approved, unnest(article_ids) as article_id, unnest(outlets) as outlet,
        generate_subscripts(outlets, 1) as position,
    from wanted
)

select content_id, position, members.outlet, members.article_id, text, sentence_starts, sentence_ends
from members
inner join triplet_articles using (candidate_id, position)
union all
select content_id, position, members.outlet, article_id, text, null, null
from stored_articles
inner join members using (article_id)
where not is_approved
order by content_id, position;
