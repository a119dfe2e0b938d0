-- One row is an article that has to be read or matched, with the steps that it lacks and about what they take. An
-- event is matched with all its reports, even if the scope has only some.
with lacking as (
    select article_id, step, is_slow, if(key = 'matching_id', matching_id, reading_id) as work_id
    from identified_articles
    cross join steps
    where
        if(
            key = 'matching_id',
            matching_id in (select matching_id from identified_articles semi join in_scope using (article_id)),
            (is_study_wide or article_id in (select article_id from in_scope))
            and not ($is_crawl and (is_slow or matching_id is null))
        )
        and (work_id, step, method) not in (select (work_id, step, method) from finished_work)
    -- Two outlets may have the very same text.
    qualify key = 'matching_id' or row_number() over (partition by step, work_id order by article_id) = 1
)

select
    coalesce(matching_id, article_id) as unit,
    article_id,
    outlet,
    position,
    stored_day,
    is_approved,
    reading_id,
    matching_id,
    sentence_starts,
    sentence_ends,
    boilerplate_starts,
    boilerplate_ends,
    lacks.steps,
    if(lacks.is_slow, 0.1, 0.005)::double as seconds,
from identified_articles
inner join (
    select article_id, list(step) as steps, bool_or(is_slow) as is_slow from lacking group by article_id
) as lacks using (article_id)
order by group_day, unit, place_in_group;
