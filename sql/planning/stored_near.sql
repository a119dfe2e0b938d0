-- One row is a stored article that says what is worth fetching for some days. Those of other days only date
-- their neighbours, so their texts are not read.
with in_candidates as (
    select unnest([first_id, second_id, third_id]) as article_id, if(status = 'approved', 1, confidence) as confidence
    from scored_candidates
    where status = 'approved' or (status = 'pending' and not is_wire_copy)
),

confidences as (
    select article_id, max(confidence) as confidence from in_candidates group by article_id
),

dated as (
    select
        position,
        outlet,
        url,
        published_on as first_day,
        published_on as last_day,
        title,
        text,
        if($no_filter, coalesce(defect, 'kept'), coalesce(rejection, 'kept')) as verdict,
        event_id,
        confidence,
        article_id,
    from filtered_articles
    inner join outlets using (outlet)
    left join (select article_id, event_id from event_members) using (article_id)
    left join confidences using (article_id)
)

(
    select * exclude (text, article_id), left(text, 400) as opening
    from dated
    where first_day between $first_day::date - 3 and $last_day::date + 3
    order by confidence desc nulls last, verdict <> 'kept', article_id
    limit $most
)
union all by name
(
    select * exclude (text, article_id, title, verdict, event_id, confidence), '' as title, '' as verdict
    from dated
    where first_day not between $first_day::date - 3 and $last_day::date + 3 and url <> ''
    order by least(abs(first_day - $first_day::date), abs(first_day - $last_day::date)), article_id
    limit $most // 4
);
