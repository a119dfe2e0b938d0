-- One row is a group of articles to score: an approved triplet, or an article that is in none.
-- Such an article's context is its event's most typical report in each of two other outlets, as a triplet would give.
with best_of_outlets as (
    select distinct on (event_id, outlet) event_id, outlet, article_id, centrality, text_sha256
    from event_articles
    inner join (select article_id, text_sha256 from articles) using (article_id)
    order by centrality desc, article_id
),

contexts as (
    select
        own.article_id,
        min_by(other.article_id, (-other.centrality, other.article_id), 2) as context_ids,
        min_by(other.text_sha256, (-other.centrality, other.article_id), 2) as context_texts,
    from event_articles as own
    inner join best_of_outlets as other on other.event_id = own.event_id and other.outlet <> own.outlet
    group by own.article_id
),

article_groups as (
    select
        candidate_id as group_id,
        true as is_triplet,
        true as is_kept,
        list(article_id) as article_ids,
        []::varchar[] as context_ids,
        md5(string_agg(text_sha256 || sentence_starts::varchar, ' ' order by position)) as texts_hash,
    from triplet_articles
    group by candidate_id
    union all
    select
        article_id,
        false,
        verdict = 'kept',
        [article_id],
        coalesce(context_ids, []),
        concat(text_sha256, md5(list_sort(context_texts)::varchar)),
    from articles
    anti join triplet_articles using (article_id)
    left join contexts using (article_id)
),

scored as (
    select distinct group_id, texts_hash from stored_predictions where model_id = $model_id
)

select group_id, is_triplet, article_ids, context_ids, texts_hash, scored.group_id is not null as is_scored
from article_groups
left join scored using (group_id, texts_hash)
where
    case
        when len($article_ids::varchar[]) > 0 then list_has_any(article_ids, $article_ids::varchar[])
        else is_triplet or ($all_kept and is_kept)
    end
order by group_id;
