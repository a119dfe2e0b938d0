-- One row is a panel's tone toward a side or a person, with a few of its negative and positive sentences, drawn by lot.
with shown as (
    from stored_tones
    where is_side or subject in (
        select subject from stored_tones where not is_side group by subject order by sum(events) desc, subject limit $most_people
    )
),

subjects as (
    select portrayal.* replace (voices.voice as voice), subject
    from scoped_portrayals as portrayal,
        unnest([person, leaning || 's']) as subjects (subject),
        unnest([portrayal.voice, 'all']) as voices (voice)
    where is_compared
),

drawn as (
    select subjects.*
    from (from subjects qualify count(distinct position) over (partition by event_id, subject, voice) > 1) as subjects
    semi join shown using (subject, voice, position)
    where tone != 0
    qualify row_number() over (
        partition by subject, voice, position, tone order by md5(concat_ws(' ', article_id, sentence_index, person))
    ) <= $most_sentences
),

examples as (
    select
        subject,
        voice,
        position,
        list({'tone': tone, 'person': person, 'text': text, 'outlet': outlet, 'title': title, 'url': url, 'published_on': published_on}
            order by tone, published_on, article_id, sentence_index, person) as examples,
    from drawn
    inner join read_sentences using (reading_id, sentence_index)
    group by subject, voice, position
)

select shown.*, coalesce(examples, []) as examples
from shown
left join examples using (subject, voice, position)
order by sum(events) over (partition by subject, voice) desc, subject, voice, position;
