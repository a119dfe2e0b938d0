-- One row is an article that a comparison can take, whatever the scope: one that is kept, in an event, or approved.
create or replace temp table study_articles as
with approved as (
    select triplet_articles.* exclude (text, panel)
    from triplet_articles
    where candidate_id in (select candidate_id from chosen_triplets)
),

stored as (
    select article_id, outlet, url, title, published_on, text_sha256
    from articles
    where
        duplicate_of is null
        and (
            verdict = 'kept'
            or (
                article_id in (select article_id from event_members where centrality > 0)
                -- A correction counts before the next alignment.
                and article_id not in (
                    select article_id from corrections where is_in_force and (is_editorial or not is_political)
                )
            )
        )
        and article_id not in (select article_id from approved)
),

-- An approved triplet is of one event, whatever alignment found: the one that has most of its articles.
approved_events as (
    select candidate_id, arg_min(event_id, (-articles, event_id)) as event_id
    from (
        select candidate_id, event_id, count(*) as articles
        from approved
        inner join event_members using (article_id)
        group by all
    )
    group by candidate_id
)

select
    listed.* exclude (candidate_id),
    outlets.position,
    listed.candidate_id is not null as is_approved,
    coalesce(approved_events.event_id, listed.candidate_id, event_members.event_id) as event_id,
    others.wire_agency,
    others.published_on as stored_day,
from (select * exclude (position) from approved union all by name from stored) as listed
inner join outlets using (outlet)
left join approved_events using (candidate_id)
left join event_members on event_members.article_id = listed.article_id
left join stored_articles as others on others.article_id = listed.article_id;
