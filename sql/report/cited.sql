-- One row is how much a panel cites a side, nameless sources or one of the people in `contrasts`, with a few passages.
with passages as (
    select article_id, position, start_offset, source, source_kind, leaning
    from attributions
    inner join (select article_id, position from scoped_articles) using (article_id)
    where is_compared
),

by_subject as (
    select *, 'cited_side' as measure, leaning || 's' as subject from passages where leaning is not null
    union all
    select *, 'cited_nameless', '' from passages where source_kind = 'nameless'
    union all
    select *, 'cited_person', source
    from passages
    where source_kind = 'person' and source in (select subject from contrasts where measure = 'cited_person')
),

by_article as (
    select
        measure,
        subject,
        position,
        article_id,
        count(*) as passages,
        min_by(start_offset, md5(article_id || start_offset)) as start_offset,
    from by_subject
    group by all
),

drawn as (
    select
        measure,
        subject,
        position,
        sum(passages)::bigint as passages,
        count(*) as articles,
        min_by({'article_id': article_id, 'start_offset': start_offset}, md5(article_id), $most) as places,
    from by_article
    group by all
),

examples as (
    select
        measure,
        subject,
        places.position,
        list(
            {
                'speaker': 'Citing ' || source,
                -- A paraphrase is hard to read without its sentence.
                'text': if(said.end_offset <= sentences.end_offset, sentences.text, said.text),
                'outlet': said.outlet,
                'title': title,
                'url': url,
                'published_on': published_on,
            }
            order by md5(article_id)
        ) as sentences,
    from (select measure, subject, position, unnest(places, recursive := true) from drawn) as places
    inner join attributions as said using (article_id, start_offset)
    inner join scoped_articles using (article_id)
    inner join read_sentences as sentences using (reading_id, sentence_index)
    group by all
)

select * exclude (places)
from drawn
inner join examples using (measure, subject, position)
order by measure, sum(articles) over (partition by measure, subject) desc, subject, position;
