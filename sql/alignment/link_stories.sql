-- Links the parts of stories across both ends of a month, so it does not matter which month is saved first.
-- Two parts are one story if the cosine of their terms is at least 0.33, and each is the other's best such match.
-- A match with more events is better, so that a stray event does not cut a long story in two.
with weights as (
    select month, part_id, len(event_ids) as events, unnest(terms, recursive := true)
    from story_parts
    where month between date_trunc('month', $month - 1)::date and last_day($month) + 1
),

pairs as (
    select
        earlier.part_id as earlier_id,
        later.part_id as later_id,
        sum(earlier.weight::integer * later.weight) / 1e6 as cosine,
        cosine * any_value(earlier.events * later.events) ^ 0.25 as merit,
    from weights as earlier
    inner join weights as later on later.term = earlier.term and later.month = last_day(earlier.month) + 1
    group by earlier_id, later_id
    having cosine >= 0.33
    qualify
        row_number() over (partition by earlier_id order by merit desc, later_id) = 1
        and row_number() over (partition by later_id order by merit desc, earlier_id) = 1
)

update story_parts set earlier_part_id = pairs.earlier_id from pairs where part_id = pairs.later_id;
