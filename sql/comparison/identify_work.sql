-- One row is an article of `study_articles`, with the hashes under which what is found of it is stored.
create or replace temp table identified_articles as
with cuts as (
    select
        article_id,
        list(start_offset order by start_offset) as boilerplate_starts,
        list(end_offset order by start_offset) as boilerplate_ends,
    from stored_boilerplate
    inner join blocks using (block_id, article_id)
    group by article_id
),

triplets as (
    select candidate_id, unnest(article_ids) as article_id, len(article_ids) as size, is_approved, confidence
    from chosen_triplets
),

grouped as (
    select
        study_articles.*,
        block_id,
        boilerplate_starts,
        boilerplate_ends,
        left(sha256(concat_ws(' ', $cleaning, text_sha256, boilerplate_starts, boilerplate_ends, sentence_starts)), 16)
            as reading_id,
        triplets.candidate_id as triplet_id,
        -- What is matched together.
        if(basis = 'events', event_id, triplets.candidate_id) as group_id,
        -- Centrality would change the order, and so the hash, with each new day of the month.
        row_number() over (
            partition by group_id order by not study_articles.is_approved, position, published_on, article_id
        ) as place_in_group,
    from study_articles
    cross join comparison_basis
    inner join blocks using (article_id)
    left join cuts using (article_id)
    left join triplets using (article_id)
),

ranked as (
    select *, place_in_group = min(place_in_group) over (partition by group_id, outlet) as is_first_of_outlet
    from grouped
),

groups as (
    select
        group_id,
        left(sha256(string_agg(concat(article_id, outlet, position, reading_id) order by place_in_group)), 16)
            as matching_id,
        min(published_on) as first_day,
    from ranked
    where group_id is not null
    group by group_id
    having count(distinct position) > 1
),

-- A triplet lends its id to its event, if its articles are their outlets' first reports there.
named as (
    select group_id, arg_min(candidate_id, (not is_approved, -confidence, candidate_id)) as candidate_id
    from (
        select group_id, candidate_id, triplets.is_approved, confidence
        from ranked
        inner join triplets using (article_id)
        where is_first_of_outlet
        group by group_id, candidate_id, triplets.is_approved, confidence, size
        having count(*) = size
    )
    group by group_id
)

select
    ranked.*,
    matching_id,
    coalesce(groups.first_day, published_on) as group_day,
    if(matching_id is not null and is_first_of_outlet, coalesce(named.candidate_id, group_id), null) as candidate_id,
from ranked
left join groups using (group_id)
left join named using (group_id);
