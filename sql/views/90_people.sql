create or replace view people as
select person, leaning, is_curated, party, party_articles, articles, names from stored_people;

comment on view people is 'One row is a person whom the study names, in the comparison''s scope or out of it.';
comment on column people.person is 'Their commonest full name, or their surname where no article gives more.';
comment on column people.leaning is 'A curator''s, as of the latest comparison. Otherwise conservative for a Republican, liberal for a Democrat, and null.';
comment on column people.is_curated is 'The leaning is a curator''s.';
comment on column people.party is 'Republican, Democratic or independent, if the articles that say so agree; otherwise null.';
comment on column people.party_articles is 'The articles that give them that party.';
comment on column people.articles is 'The articles of the whole study that name them.';
comment on column people.names is 'The names that are taken to mean them, the commonest first.';

create or replace view attributions as
select
    scoped_articles.article_id,
    panel,
    outlet,
    sentence_index,
    start_offset,
    end_offset,
    text,
    is_quoted,
    coalesce(person, source) as source,
    if(source_kind = 'person' and person is null, 'other', source_kind) as source_kind,
    leaning,
    event_id,
    is_wire_copy,
    is_compared,
from read_attributions
inner join scoped_articles using (reading_id)
inner join (select outlet, panel from outlets) using (outlet)
left join (select *, 'person' as kind from resolved_names) as resolved
    on (resolved.article_id, resolved.name, resolved.kind) = (scoped_articles.article_id, source, source_kind)
left join (select person, leaning from stored_people) using (person);

comment on view attributions is 'One row is a passage, quoted or paraphrased, that an article in the comparison''s scope gives to a source, as rules find that.';
comment on column attributions.article_id is 'The article.';
comment on column attributions.panel is 'The key of the outlet''s panel.';
comment on column attributions.outlet is 'The key of the article''s outlet.';
comment on column attributions.sentence_index is 'The sentence in which it begins, from 0.';
comment on column attributions.start_offset is 'Where it begins in the article''s text, in code points from 0.';
comment on column attributions.end_offset is 'The first code point after it.';
comment on column attributions.text is 'What is said, with any quotation marks.';
comment on column attributions.is_quoted is 'It stands wholly in quotation marks. Otherwise it is a paraphrase, which may have some quoted words.';
comment on column attributions.source is 'A person as in people, or else the article''s own words for the source.';
comment on column attributions.source_kind is 'person; organisation; nameless for people who are not named, such as officials or critics; or other, such as a document.';
comment on column attributions.leaning is 'The person''s, as in people.';
comment on column attributions.event_id is 'The article''s event.';
comment on column attributions.is_wire_copy is 'The article is an agency''s text, and so no part of its outlet''s figures.';
comment on column attributions.is_compared is 'The article is in compared_articles.';
