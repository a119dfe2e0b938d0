-- One row is one of a panel's three usual ways of naming one of the most named people, with sentences that have it.
with totals as (
    select person, sum(mentions) as total from namings where outlet is not null group by person
    having max(articles) >= $least_articles
    order by total desc, person
    limit $most_people
),

usual as (
    select position, person, form, mentions, share, total
    from namings
    inner join totals using (person)
    inner join (select panel, min(position) as position, count(*) as outlets from outlets group by panel) using (panel)
    where outlet is null or outlets = 1
    qualify row_number() over (partition by position, person order by mentions desc, form) <= 3
),

drawn as (
    select position, person, form, min_by({'article_id': article_id, 'sentence_index': sentence_index}, md5(article_id), 2) as places
    from read_mentions
    inner join scoped_articles using (reading_id)
    inner join resolved_names using (article_id, name)
    semi join usual using (position, person, form)
    where is_compared and not is_quoted
    group by all
),

examples as (
    select
        places.position,
        person,
        form,
        list({'text': text, 'outlet': outlet, 'title': title, 'url': url, 'published_on': published_on} order by article_id) as sentences,
    from (select position, person, form, unnest(places, recursive := true) from drawn) as places
    inner join scoped_articles using (article_id)
    inner join read_sentences using (reading_id, sentence_index)
    group by all
)

from usual left join examples using (position, person, form) order by total desc, person, position, mentions desc, form;
