-- One row is an article as curators have corrected it, with the first filter that it fails, if any.
create or replace view filtered_articles as
with in_force as (
    select * from corrections where is_in_force
),

-- Two branches, so that a filter on the day still reaches the table and spares its texts.
dated as (
    select *
    from stored_articles
    where article_id not in (select article_id from in_force where published_on is not null)
    union all
    select stored_articles.* replace (in_force.published_on as published_on)
    from stored_articles
    inner join in_force using (article_id)
    where in_force.published_on is not null
),

corrected as (
    select
        dated.* replace (
            coalesce(in_force.is_political, dated.is_political) as is_political,
            if(in_force.is_political is null, political_evidence, 'corrected by ' || corrected_by) as political_evidence,
            case
                when in_force.is_editorial is null then editorial_evidence
                when in_force.is_editorial then 'corrected by ' || corrected_by
            end as editorial_evidence
        ),
    from dated
    left join in_force using (article_id)
)

select
    corrected.*,
    editorial_evidence is not null as is_editorial,
    case
        when defect is not null then defect
        when outlet not in (select outlet from stored_outlets) then 'not_in_study'
        when is_editorial then 'editorial'
        when not is_political then 'not_political'
        when word_count < (select min_words from stored_settings) then 'too_short'
        when word_count > (select max_words from stored_settings) then 'too_long'
    end as rejection,
from corrected;

-- One row is a whole article that stands for its twins. One that fails a filter leaves its place to them.
create or replace macro standing_twins(no_filter) as table
select article_id
from filtered_articles
where
    article_id in (select twin_id from stored_articles where twin_id is not null)
    and (rejection is null or (no_filter and defect is null));
