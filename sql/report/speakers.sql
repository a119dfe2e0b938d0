-- One row is how much a panel quotes one of the most quoted people, with a few of the quotations.
with totals as (
    select speaker, sum(articles) as total from quoted_speakers where outlet is not null group by speaker
    having total >= $least_articles
    order by total desc, speaker
    limit $most_people
),

by_article as (
    select speaker, total, article_id, min_by(text, md5(text)) as text
    from quotations
    inner join totals using (speaker)
    group by all
)

select
    speaker as person,
    position,
    count(*) as articles,
    min_by({'text': text, 'outlet': outlet, 'title': title, 'url': url, 'published_on': published_on}, md5(text || article_id), 3) as sentences,
from by_article
inner join scoped_articles using (article_id)
where is_compared
group by speaker, total, position
order by total desc, speaker, position;
