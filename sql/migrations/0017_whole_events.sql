-- The comparison takes whole events and any scope. What was found of triplets is carried over until it is made anew.

alter table comparison_settings add column basis varchar default 'events';
update comparison_settings set basis = 'triplets' where min_confidence is distinct from 0.6;

-- One row is a piece of work that is done. Its id is a hash of its input: a block_id, a reading_id or a matching_id.
create table finished_work (
    work_id varchar not null,
    step varchar not null,
    method varchar not null,
);

-- One row is a passage that is no reporting. A block is some hundreds of one outlet's articles, searched together.
create table stored_boilerplate (
    block_id varchar not null,
    article_id varchar not null,
    start_offset integer not null,
    end_offset integer not null,
    kind varchar not null,
    text varchar not null using compression zstd,
);

-- One row is a sentence without its boilerplate. Terms are joined by |, and an article has each in first_terms once.
create table read_sentences (
    reading_id varchar not null,
    sentence_index integer not null,
    start_offset integer not null,
    end_offset integer not null,
    words integer not null,
    text varchar not null using compression zstd,
    first_terms varchar using compression zstd,
    repeated_terms varchar using compression zstd,
);
insert into read_sentences
select
    content_id || outlet,
    sentence_index,
    start_offset,
    end_offset,
    len(regexp_extract_all(text, '\S+')),
    text,
    first_terms,
    repeated_terms,
from compared_sentences;

-- One row is a report of a matched event.
create table matched_articles (
    matching_id varchar not null,
    article_id varchar not null,
    panels integer not null,
    alone_sentences integer not null,
    other_sentences integer not null,
    -- It is mostly word for word another outlet's.
    is_copy boolean not null,
);

-- One row is a sentence of such a report. The three lists have an entry for each other outlet that tells it.
create table matched_sentences (
    matching_id varchar not null,
    article_id varchar not null,
    sentence_index integer not null,
    other_panels tinyint not null,
    also_in varchar[] not null,
    matches struct(article_id varchar, sentence_index integer)[] not null,
    matching_sentences integer[] not null,
    speaker varchar,
);
insert into matched_sentences
select
    content_id,
    article_id,
    sentence_index,
    len(also_in),
    also_in,
    [{'article_id': ids[pair[1]], 'sentence_index': pair[2]} for pair in list_zip(also_in, matching_sentences)],
    matching_sentences,
    speaker,
from compared_sentences
inner join (
    select content_id, map(list(outlet), list(article_id)) as ids
    from (select distinct content_id, outlet, article_id from compared_sentences)
    group by content_id
) using (content_id);

-- One row is a quotation in such a report.
create table matched_quotations (
    matching_id varchar not null,
    article_id varchar not null,
    sentence_index integer not null,
    start_offset integer not null,
    end_offset integer not null,
    text varchar not null using compression zstd,
    other_panels tinyint not null,
    also_in varchar[] not null,
    speaker varchar,
);
insert into matched_quotations by name
select * exclude (content_id, outlet), content_id as matching_id, len(also_in) as other_panels from compared_quotations;

-- One row is how often such a report names a person in one way.
create table matched_namings (
    matching_id varchar not null,
    article_id varchar not null,
    person varchar not null,
    form varchar not null,
    mentions integer not null,
);
insert into matched_namings
select content_id, article_id, person, form, mentions
from compared_namings
inner join (select distinct content_id, outlet, article_id from compared_sentences) using (content_id, outlet);

-- One row is an article in the scope that the views hold. The view articles_in_scope describes most columns.
create table scoped_articles (
    article_id varchar not null,
    outlet varchar not null,
    position tinyint not null,
    published_on date,
    title varchar,
    url varchar,
    event_id varchar,
    -- Set for each outlet's first report of a matched event.
    candidate_id varchar,
    block_id varchar,
    reading_id varchar not null,
    matching_id varchar,
    is_wire_copy boolean not null,
    is_compared boolean not null,
    words integer,
    sentences integer,
    alone_sentences integer,
    other_sentences integer,
    panels integer,
);
insert into scoped_articles by name
select
    found.article_id,
    found.outlet,
    list_position(basis.outlets, found.outlet) as position,
    coalesce(stored.published_on, basis.published_on) as published_on,
    stored.title,
    nullif(stored.url, '') as url,
    coalesce(min(event_members.event_id) over (partition by content_id), basis.candidate_id) as event_id,
    basis.candidate_id,
    content_id || found.outlet as reading_id,
    content_id as matching_id,
    has_wire_copy as is_wire_copy,
    not has_wire_copy as is_compared,
    words,
    sentences,
    alone_sentences,
    sum(sentences) over (partition by content_id) - sentences as other_sentences,
    len(basis.outlets) as panels,
from (
    select
        content_id,
        outlet,
        article_id,
        sum(len(regexp_extract_all(text, '\S+'))) as words,
        count(*) as sentences,
        count(*) filter (len(also_in) = 0) as alone_sentences,
    from compared_sentences
    group by all
) as found
inner join comparison_basis as basis using (content_id)
left join stored_articles as stored on stored.article_id = found.article_id
left join event_members on event_members.article_id = found.article_id;

-- One row is a triplet among those articles.
create table scoped_triplets as select * exclude (content_id) from comparison_basis;

-- The one row is that scope. The view comparison_scope describes most columns.
create table stored_scope (
    scope varchar not null,
    about varchar,
    first_day date,
    last_day date,
    story_id varchar,
    columns varchar[] not null,
    basis varchar not null,
    min_confidence double,
    is_complete boolean not null,
    -- A hash of all that the stored statistics were computed from.
    state varchar not null,
);
insert into stored_scope
select
    'the whole study', null, null, null, null, [], if(exists (from comparison_basis), 'triplets', basis), min_confidence,
    false, '',
from comparison_settings;

drop table comparison_basis;
drop table compared_sentences;
drop table compared_quotations;
drop table compared_namings;
drop macro if exists sharing_of;
