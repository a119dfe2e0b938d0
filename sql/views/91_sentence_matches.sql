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
    sharing_of(also_in, comparison_basis.outlets) as sharing,
    also_in,
    matching_sentences,
    speaker,
from compared_sentences
inner join comparison_basis using (content_id)
inner join outlets using (outlet);

comment on view sentence_matches is 'One row is a sentence of a compared triplet, with the other articles that tell what it tells, as a model judges that.';
comment on column sentence_matches.candidate_id is 'The triplet.';
comment on column sentence_matches.panel is 'The key of the outlet''s panel.';
comment on column sentence_matches.outlet is 'The key of the article''s outlet.';
comment on column sentence_matches.article_id is 'The article.';
comment on column sentence_matches.sentence_index is 'Its place in the article, from 0.';
comment on column sentence_matches.start_offset is 'Where it begins in the article''s text, in code points from 0.';
comment on column sentence_matches.end_offset is 'The first code point after it.';
comment on column sentence_matches.text is 'The sentence.';
comment on column sentence_matches.sharing is 'all, two or alone: how many of the articles tell it.';
comment on column sentence_matches.also_in is 'The keys of the other outlets that tell it.';
comment on column sentence_matches.matching_sentences is 'For each of those, the sentence_index of its sentence that is most like this one.';
comment on column sentence_matches.speaker is 'Who is quoted in it, where the text says.';
