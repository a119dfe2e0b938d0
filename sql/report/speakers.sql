-- One row is how much an outlet or a panel quotes one of the most quoted people.
with totals as (
    select speaker, sum(articles) as total from quoted_speakers where outlet is not null group by speaker
    order by total desc, speaker
    limit $most_people
)

select quoted_speakers.* from quoted_speakers inner join totals using (speaker) order by total desc, speaker;
