create or replace view sentence_matches as
select
    candidate_id,
    panel,
    outlet,
    article_id,
    sentence_index,
    start_offset,
    end_offset,
    text,
    sharing_of(other_panels, panels) as sharing,
    also_in,
    matching_sentences,
    speaker,
    event_id,
    matches,
    is_wire_copy,
from matched_sentences
inner join scoped_articles using (matching_id, article_id)
inner join read_sentences using (reading_id, sentence_index)
inner join outlets using (outlet)
left join sentence_speakers using (article_id, sentence_index);

comment on view sentence_matches is 'One row is a sentence of an event that two panels or more reported, with the other outlets that tell what it tells, as a model judges that.';
comment on column sentence_matches.candidate_id is 'The triplet, or else the event. It is null in an outlet''s further reports of the event, so that it names one article with outlet.';
comment on column sentence_matches.panel is 'The key of the outlet''s panel.';
comment on column sentence_matches.outlet is 'The key of the article''s outlet.';
comment on column sentence_matches.article_id is 'The article.';
comment on column sentence_matches.sentence_index is 'Its place in the article, from 0.';
comment on column sentence_matches.start_offset is 'Where it begins in the article''s text, in code points from 0.';
comment on column sentence_matches.end_offset is 'The first code point after it.';
comment on column sentence_matches.text is 'The sentence, without any boilerplate in it.';
comment on column sentence_matches.sharing is 'alone if no other panel tells it; all if every panel that reported the event does; otherwise two.';
comment on column sentence_matches.also_in is 'The keys of the other outlets that tell it.';
comment on column sentence_matches.matching_sentences is 'For each of those, the sentence_index that is most like this one in its first report; null if only a later one tells it.';
comment on column sentence_matches.speaker is 'Who is quoted in it, where the text says.';
comment on column sentence_matches.event_id is 'The event.';
comment on column sentence_matches.is_wire_copy is 'The article is an agency''s text, and so no part of its outlet''s figures.';
comment on column sentence_matches.matches is 'For each outlet of also_in, the article_id and sentence_index of its sentence that is most like this one.';
