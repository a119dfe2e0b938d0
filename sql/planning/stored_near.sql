-- One row is a stored article that says what is worth fetching for some days. Those of other days only date
-- their neighbours, so their texts are not read.
with dated as (
    select
        position,
        outlet,
        url,
        published_on as first_day,
        published_on as last_day,
        title,
        text,
        if($no_filter, coalesce(defect, 'kept'), coalesce(rejection, 'kept')) as verdict,
        article_id in (select unnest($in_triplets::varchar[])) as is_in_triplet,
        article_id,
    from filtered_articles
    inner join outlets using (outlet)
)

(
    select * exclude (text, article_id), left(text, 400) as opening
    from dated
    where first_day between $first_day::date - 3 and $last_day::date + 3
    order by is_in_triplet desc, verdict <> 'kept', article_id
    limit $most
)
union all by name
(
    select * exclude (text, article_id, title, verdict), '' as title, '' as verdict
    from dated
    where first_day not between $first_day::date - 3 and $last_day::date + 3 and url <> ''
    order by least(abs(first_day - $first_day::date), abs(first_day - $last_day::date)), article_id
    limit $most // 4
);
