-- People and their words are read from each article, and who is who is worked out from the whole study.

-- One row is a way in which an article names someone, inside quotations or outside them.
create table read_mentions (
    reading_id varchar not null,
    -- The fullest name that the article gives them.
    name varchar not null,
    form varchar not null,
    is_quoted boolean not null,
    mentions integer not null,
    -- The first sentence that has it.
    sentence_index integer,
    title varchar,
    is_sure boolean,
    parties varchar[],
);
insert into read_mentions by name
select reading_id, person as name, form, false as is_quoted, mentions
from matched_namings
inner join scoped_articles using (matching_id, article_id);

-- One row is a passage that an article gives to a source. A person is named as in read_mentions.
create table read_attributions (
    reading_id varchar not null,
    sentence_index integer not null,
    start_offset integer not null,
    end_offset integer not null,
    text varchar not null using compression zstd,
    source varchar not null,
    source_kind varchar not null,
    is_quoted boolean not null,
);

-- One row says whom a name means in an article of the scope.
create table resolved_names (
    article_id varchar not null,
    name varchar not null,
    person varchar not null,
);
insert into resolved_names
select distinct article_id, person, person from matched_namings semi join scoped_articles using (matching_id, article_id);

-- One row is someone whom the study names. The view people describes the columns.
create table stored_people (
    person varchar not null,
    leaning varchar,
    is_curated boolean not null,
    party varchar,
    party_articles integer not null,
    articles integer not null,
    names varchar[] not null,
);

-- One row is who says a quotation of the scope.
create table quotation_speakers as
select article_id, start_offset, speaker
from matched_quotations
semi join scoped_articles using (matching_id, article_id)
where speaker is not null;

-- One row is who is quoted in a sentence of the scope.
create table sentence_speakers as
select article_id, sentence_index, speaker
from matched_sentences
semi join scoped_articles using (matching_id, article_id)
where speaker is not null;

drop table matched_namings;
alter table matched_quotations drop column speaker;
alter table matched_sentences drop column speaker;
