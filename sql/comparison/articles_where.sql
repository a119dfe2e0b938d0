-- One row is an article of some days that has one of the given values in each of the given imported columns.
with wanted_values as (
    select lower(each.name) as name, lower(each.value) as value
    from (select unnest($columns::struct(name varchar, value varchar)[]) as each)
),

with_values as (
    select article_id
    from (select article_id, unnest(map_entries(extra)) as entry from stored_articles where len($columns) > 0)
    inner join wanted_values on name = lower(entry.key) and wanted_values.value = lower(trim(entry.value))
    group by article_id
    having count(distinct name) = (select count(distinct name) from wanted_values)
)

select article_id
from identified_articles
where
    ($first_day::date is null or published_on >= $first_day::date)
    and ($last_day::date is null or published_on <= $last_day::date)
    and (len($columns) = 0 or article_id in (from with_values));
