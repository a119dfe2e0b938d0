-- Makes the table `export`. One row is an article of a chosen candidate. That
-- of an approved one is as it was approved.
create temporary table chosen as
-- Among triplets, a mended one stands for the member of the sample that it was made from.
with sampled as (
    select if($status = 'approved', triplet_id, candidate_id) as exported_id, place as sample_place, stratum, weight
    from sample_candidates
    where sample = $sample
    qualify place = min(place) over (partition by exported_id)
)

select
    sampled.* exclude (exported_id),
    candidate_id, rank, published_on, status, confidence, similarity, is_paper_pick, is_wire_copy, origin,
    list_value(*columns('_outlet$')) as outlet_keys,
from candidates
left join sampled on sampled.exported_id = candidates.candidate_id
where
    ($sample::varchar is null or sample_place is not null)
    and ($status::varchar is null or status = $status)
    and ($min_confidence::double is null or confidence >= $min_confidence)
    and ($first_day::date is null or published_on >= $first_day)
    and ($last_day::date is null or published_on <= $last_day)
    and (is_paper_pick or not $paper_picks)
order by sample_place, rank
limit $limit;

create temporary table export as
with entities_of_articles as (
    select candidate_id, article_id, list({'name': entity, 'leaning': leaning} order by entity) as entities
    from triplet_entities
    group by all
),

-- A main event may be a headline, or a phrase of an article, that a curator took as it stood.
quoting as (
    select candidate_id
    from triplets
    inner join triplet_articles using (candidate_id)
    where
        contains(lower(triplet_articles.title || ' ' || triplet_articles.text), lower(main_event))
        or contains(lower(main_event), lower(nullif(triplet_articles.title, '')))
),

places as (
    select candidate_id, unnest([first_id, second_id, third_id]) as article_id, unnest(outlet_keys) as outlet
    from chosen
    inner join scored_candidates using (candidate_id)
),

members as (
    select
        chosen.* exclude (outlet_keys),
        members.position,
        members.outlet,
        members.panel,
        members.article_id,
        frozen.text as frozen_text,
        frozen.sentence_starts,
        frozen.sentence_ends,
        coalesce(frozen.url, stored.url) as url,
        if(frozen.text is null, stored.published_on, frozen.published_on) as date,
        coalesce(frozen.title, stored.title) as title,
        stored.section,
        stored.byline,
        coalesce(frozen.text_sha256, stored.text_sha256) as text_sha256,
        -- A later capture says nothing of where the approved text came from.
        coalesce(frozen.text_sha256, stored.text_sha256) = stored.text_sha256 as is_as_stored,
        if(is_as_stored, stored.source, null) as source,
        if(is_as_stored, stored.crawl, null) as crawl,
        if(is_as_stored, stored.captured_at, null) as captured_at,
    from chosen
    inner join (from places inner join outlets using (outlet)) as members using (candidate_id)
    left join triplet_articles as frozen
        on frozen.candidate_id = members.candidate_id and frozen.position = members.position
    left join filtered_articles as stored on stored.article_id = members.article_id
)

select
    candidate_id,
    position,
    members.outlet,
    nullif(members.url, '') as url,
    members.date,
    members.title,
    members.section,
    if($with_text or candidate_id not in (from quoting), triplets.main_event, null) as main_event,
    coalesce(entities_of_articles.entities, []) as entities,
    members.status,
    members.rank,
    members.confidence,
    members.similarity,
    members.is_paper_pick,
    members.is_wire_copy,
    members.origin,
    triplets.approved_by,
    triplets.approved_at,
    article_id,
    members.source,
    members.crawl,
    members.captured_at,
    members.text_sha256,
    members.frozen_text as text,
    members.sentence_starts,
    members.sentence_ends,
    members.panel,
    members.sample_place,
    members.stratum,
    members.weight,
    members.byline,
    members.published_on as group_day,
    row_number() over (order by members.sample_place, members.rank, candidate_id, position) as line,
from members
left join triplets using (candidate_id)
left join entities_of_articles using (candidate_id, article_id);
