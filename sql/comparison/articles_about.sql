-- One row is an article of `narrowed` whose event is about a topic: a headline has its words, or half of the reports
-- open with them. Choosing single reports by their words would drop the side that words it otherwise.
with reports as (
    select article_id, block_id, title, coalesce(event_id, article_id) as event from identified_articles
    qualify bool_or(article_id in (from narrowed)) over (partition by event)
),

passages as (
    select article_id, list(text) as passages
    from stored_boilerplate
    semi join reports using (block_id, article_id)
    where start_offset < 8 * $opening
    group by article_id
),

topics as (
    select unnest($topics, max_depth := 2)
),

texts as (
    select
        article_id,
        reports.title,
        -- Boilerplate may fill most of an article's start.
        list_reduce([left(text, 8 * $opening)] || coalesce(passages, []), lambda rest, cut: replace(rest, cut, ' ')) as text,
    from stored_articles
    inner join reports using (article_id)
    left join passages using (article_id)
),

openings as (
    select article_id, concat(title, ' ', left(text, $opening), split_part(substr(text, $opening + 1, 40), ' ', 1)) as opening
    from texts
),

on_topic as (
    select event
    from reports
    group by event
    having
        bool_or(exists (from topics where has_all_words(title, words, pieces)))
        or 2 * count(*) filter (
            article_id in (select article_id from openings cross join topics where has_all_words(opening, words, pieces))
        ) >= count(*)
)

select article_id from reports semi join on_topic using (event) semi join narrowed using (article_id);
