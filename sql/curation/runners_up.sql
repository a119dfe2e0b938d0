-- One row is a free article that alignment would also put at one place of a triplet, best first.
with neighbours as (
    select first_id, second_id, third_id, confidence
    from proposals
    -- Below that, runners-up are noise that would bury what a search finds.
    where confidence >= 0.05 and (first_id = $first_id or (second_id = $second_id and third_id = $third_id))
),

others as (
    select unnest([1, 2, 3]) as position, unnest([first_id, second_id, third_id]) as article_id, confidence
    from neighbours
)

select position, article_id, any_value(outlet) as outlet, any_value(title) as title
from others
inner join stored_articles using (article_id)
where article_id not in ($first_id, $second_id, $third_id) and article_id not in (select article_id from taken_articles)
group by position, article_id
order by max(confidence) desc, article_id;
