-- One row is a name in an article of the study, in the scope or out of it.
create or replace temp table names_in_articles as
with named as (
    select
        reading_id,
        name,
        -- An office tells namesakes apart better than Mr. or Ms. does.
        coalesce(min_by(title, (title in ('Mr', 'Ms', 'Mrs'), title)) filter (title <> ''), '') as title,
        list_distinct(flatten(list(parties))) as parties,
        coalesce(bool_or(is_sure), true) as is_sure,
        sum(mentions) as mentions,
    from read_mentions
    group by reading_id, name
)

select
    article_id,
    coalesce(event_id, article_id) as event_id,
    named.* exclude (reading_id, parties),
    if(len(parties) = 1, parties[1], null) as party,
from named
inner join identified_articles using (reading_id);
