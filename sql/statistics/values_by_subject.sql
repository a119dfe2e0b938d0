-- One row is a subject of a measure, with an entry in each list for each compared article that has a value.
with articles as (
    select *, dense_rank() over (order by event_id) as event from scoped_articles where is_compared and sentences > 0
)

select
    subject::varchar as subject,
    list(value::double order by article_id) as value,
    list(columns('^(event|position|sentences|other_sentences)$') order by article_id),
from measured_values
inner join articles using (article_id)
where value is not null and other_sentences is not null
group by subject
order by subject;
