-- One row says whether an article cites one of the eight people cited in most events, if any report of its event does.
with cited as (
    select distinct source as subject, event_id, article_id from attributions where is_compared and source_kind = 'person'
),

most_cited as (
    select subject from cited group by subject order by count(distinct event_id) desc, subject limit 8
)

select article_id, subject, (cited.article_id is not null)::integer as value
from (select distinct subject, event_id from cited semi join most_cited using (subject))
inner join compared_articles using (event_id)
left join cited using (subject, article_id);
