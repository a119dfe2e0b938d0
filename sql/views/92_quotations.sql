create or replace view quotations as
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
    speaker,
    event_id,
    is_wire_copy,
from matched_quotations
inner join scoped_articles using (matching_id, article_id)
inner join outlets using (outlet)
left join quotation_speakers using (article_id, start_offset);

comment on view quotations is 'One row is a passage of four words or more in quotation marks, in an event that two panels or more reported.';
comment on column quotations.candidate_id is 'The triplet, or else the event. It is null in an outlet''s further reports of the event, so that it names one article with outlet.';
comment on column quotations.panel is 'The key of the outlet''s panel.';
comment on column quotations.outlet is 'The key of the article''s outlet.';
comment on column quotations.article_id is 'The article.';
comment on column quotations.sentence_index is 'The sentence in which it begins, from 0.';
comment on column quotations.start_offset is 'Where it begins in the article''s text, in code points from 0.';
comment on column quotations.end_offset is 'The first code point after it.';
comment on column quotations.text is 'The passage, with its marks.';
comment on column quotations.sharing is 'alone if no other panel prints it; all if every panel that reported the event does; otherwise two.';
comment on column quotations.also_in is 'The keys of the other outlets that print it.';
comment on column quotations.speaker is 'The person to whom the text gives it; null for an office, a document or a nameless source.';
comment on column quotations.event_id is 'The event.';
comment on column quotations.is_wire_copy is 'The article is an agency''s text, and so no part of its outlet''s figures.';
