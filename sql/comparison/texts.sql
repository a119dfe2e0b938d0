-- One row is an article of `wanted` with its text, as approved where it is.
with texts as (
    select place, text
    from stored_articles
    inner join wanted using (article_id)
    where not is_approved and ($has_undated or stored_articles.published_on between $first_day and $last_day)
    union all
    select place, text from triplet_articles inner join wanted using (article_id) where is_approved
)

select wanted.* exclude (place), left(text, $most_characters) as text
from wanted
inner join texts using (place)
order by place;
