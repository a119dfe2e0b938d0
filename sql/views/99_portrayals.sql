-- One row is a portrayal without its sentence's text, which is slow to read.
create or replace view scoped_portrayals as
with named as (
    select
        read_portrayals.*,
        sentence.start_offset as sentence_start,
        sentence.end_offset as sentence_end,
        scoped_articles.* exclude (reading_id),
        person,
    from read_portrayals
    inner join scoped_articles using (reading_id)
    inner join resolved_names using (article_id, name)
    inner join read_sentences as sentence using (reading_id, sentence_index)
    qualify row_number() over (partition by article_id, sentence_index, person order by read_portrayals.start_offset) = 1
)

select
    named.*,
    people.leaning,
    if(
        exists (
            from read_attributions as said
            where said.reading_id = named.reading_id
                and said.start_offset < sentence_end
                and said.end_offset > sentence_start
                -- How an article introduces a person's own words is the outlet's voice.
                and (said.source is distinct from name or named.start_offset between said.start_offset and said.end_offset)
        ),
        'quoted',
        'own'
    ) as voice,
from named
left join people using (person);

create or replace view portrayals as
select
    article_id,
    person,
    tone,
    leaning,
    voice,
    text,
    sentence_index,
    found.start_offset,
    found.end_offset,
    event_id,
    panel,
    outlet,
    is_compared,
from scoped_portrayals as found
inner join read_sentences using (reading_id, sentence_index)
inner join (select outlet, panel from outlets) using (outlet);

comment on view portrayals is 'One row is a sentence''s tone toward a person whom it names, as a model judges it with the names hidden. It covers every article in the comparison''s scope.';
comment on column portrayals.article_id is 'The article.';
comment on column portrayals.person is 'The person, as in the view people.';
comment on column portrayals.tone is '-1 if the sentence shows them in a bad light, 1 if in a good one, and otherwise 0. Bad news counts, and not only hostile wording.';
comment on column portrayals.leaning is 'The person''s leaning; null if it is unknown.';
comment on column portrayals.voice is 'quoted if the sentence quotes or paraphrases someone else, or names the person within their own words; otherwise own, for the outlet''s own voice.';
comment on column portrayals.text is 'The sentence, without any boilerplate in it.';
comment on column portrayals.sentence_index is 'Its place in the article, from 0.';
comment on column portrayals.start_offset is 'Where it first names the person, in code points from the start of the article''s text.';
comment on column portrayals.end_offset is 'The first code point after that name.';
comment on column portrayals.event_id is 'The article''s event.';
comment on column portrayals.panel is 'The key of the outlet''s panel.';
comment on column portrayals.outlet is 'The key of the article''s outlet.';
comment on column portrayals.is_compared is 'The article is in compared_articles.';

create or replace view panel_tones as
select panel, stored_tones.* exclude (position), (select scope from stored_scope) as scope,
from stored_tones
inner join (select distinct position, panel from outlets) using (position);

comment on view panel_tones is 'One row is a panel''s tone toward a side, or toward one of the twenty people named in most events. It rests on the events in which another panel names them too, and needs ten.';
comment on column panel_tones.panel is 'The key of the panel.';
comment on column panel_tones.subject is 'conservatives, liberals or a person.';
comment on column panel_tones.is_side is 'The subject is all the people of one leaning.';
comment on column panel_tones.leaning is 'The subject''s leaning; null if it is unknown.';
comment on column panel_tones.voice is 'own or quoted, as in portrayals, or all for both. A person has only all.';
comment on column panel_tones.events is 'The events that the row rests on.';
comment on column panel_tones.sentences is 'The panel''s portrayals of the subject in those events.';
comment on column panel_tones.negative is 'Those whose tone is -1.';
comment on column panel_tones.positive is 'Those whose tone is 1.';
comment on column panel_tones.tone is 'The mean tone, from -1 to 1, adjusted as if all panels had reported the same events.';
comment on column panel_tones.low is 'The lower end of its 95% interval, which covers the choice of events but not the model''s errors. To compare panels, use contrasts.';
comment on column panel_tones.high is 'The upper end.';
comment on column panel_tones.negative_share is 'The share that is negative, of the portrayals that are not neutral, adjusted in the same way; null if fewer than ten events have such.';
comment on column panel_tones.share_low is 'The lower end of its 95% interval.';
comment on column panel_tones.share_high is 'The upper end.';
comment on column panel_tones.scope is 'The part of the study that was compared.';
