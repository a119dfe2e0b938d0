-- Makes this session's views rest on the articles of `in_scope`, as far as they have been read and matched.
create temp table scoped_articles as
with taken as (
    select * replace (if(matching_id in (select matching_id from matched_articles), matching_id, null) as matching_id)
    from identified_articles
    semi join in_scope using (article_id)
),

lengths as (
    select reading_id, sum(words)::integer as words, count(*)::integer as sentences
    from read_sentences
    where reading_id in (select reading_id from taken)
    group by reading_id
),

described as (
    select
        article_id,
        outlet,
        position,
        published_on,
        title,
        url,
        event_id,
        candidate_id,
        block_id,
        reading_id,
        matching_id,
        -- An agency's own report is its own wording, whoever else prints it.
        coalesce(lower(wire_agency) <> outlet, is_copy and not is_agency(outlet), false) as is_wire_copy,
        words,
        sentences,
        alone_sentences,
        other_sentences,
        panels,
    from taken
    left join lengths using (reading_id)
    left join matched_articles using (matching_id, article_id)
),

counted as (
    select *, matching_id is not null and not is_wire_copy and sentences is not null as is_own_report from described
)

select
    * exclude (is_own_report),
    is_own_report and count(distinct position) filter (is_own_report) over (partition by matching_id) > 1
        as is_compared,
from counted
order by published_on, article_id;

create temp table scoped_triplets as
select chosen_triplets.* exclude (article_ids)
from chosen_triplets
where candidate_id in (
    select candidate_id
    from (select candidate_id, unnest(article_ids) as article_id, len(article_ids) as size from chosen_triplets)
    inner join (select article_id, matching_id from scoped_articles where matching_id is not null) using (article_id)
    group by candidate_id, matching_id, size
    having count(*) = size
)
order by candidate_id;

-- All that a statistic can read of the study's articles, in the scope or out of it.
create temp view work_done as
select article_id, event_id, work_id, step, method
from (select article_id, event_id, unnest([reading_id, matching_id]) as work_id from identified_articles)
inner join finished_work using (work_id);
