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
    sharing_of(also_in, comparison_basis.outlets) as sharing,
    also_in,
    speaker,
from compared_quotations
inner join comparison_basis using (content_id)
inner join outlets using (outlet);

comment on view quotations is 'One row is a passage of four words or more in quotation marks, in a compared triplet.';
comment on column quotations.candidate_id is 'The triplet.';
comment on column quotations.panel is 'The key of the outlet''s panel.';
comment on column quotations.outlet is 'The key of the article''s outlet.';
comment on column quotations.article_id is 'The article.';
comment on column quotations.sentence_index is 'The sentence in which it begins, from 0.';
comment on column quotations.start_offset is 'Where it begins in the article''s text, in code points from 0.';
comment on column quotations.end_offset is 'The first code point after it.';
comment on column quotations.text is 'The passage, with its marks.';
comment on column quotations.sharing is 'all, two or alone: how many of the articles print it.';
comment on column quotations.also_in is 'The keys of the other outlets that print it.';
comment on column quotations.speaker is 'The person to whom the text gives it; null for an office, a document or a nameless source.';
