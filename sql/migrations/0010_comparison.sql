-- What the comparison of reports has found. All of it can be made again from the articles.

-- The one row says which triplets are compared: the approved ones, and undecided candidates from this confidence up.
-- Null leaves out all that are undecided.
create table comparison_settings (
    min_confidence double,
);
insert into comparison_settings values (0.6);

-- One row is a triplet that the figures rest on. Its content_id is a hash of all that comparing it reads, so the rows
-- of the next three tables never change under one id.
create table comparison_basis (
    content_id varchar not null,
    candidate_id varchar not null,
    published_on date,
    outlets varchar[] not null,
    is_approved boolean not null,
    confidence double,
    has_wire_copy boolean not null,
);

-- One row is a sentence of a compared article. Terms are joined by |, and an article has each in first_terms once.
create table compared_sentences (
    content_id varchar not null,
    outlet varchar not null,
    article_id varchar not null,
    sentence_index integer not null,
    start_offset integer not null,
    end_offset integer not null,
    text varchar not null using compression zstd,
    also_in varchar[] not null,
    matching_sentences integer[] not null,
    speaker varchar,
    first_terms varchar using compression zstd,
    repeated_terms varchar using compression zstd,
);

-- One row is a quotation in a compared article.
create table compared_quotations (
    content_id varchar not null,
    outlet varchar not null,
    article_id varchar not null,
    sentence_index integer not null,
    start_offset integer not null,
    end_offset integer not null,
    text varchar not null using compression zstd,
    also_in varchar[] not null,
    speaker varchar,
);

-- One row is how often a compared article names a person in one way.
create table compared_namings (
    content_id varchar not null,
    outlet varchar not null,
    person varchar not null,
    form varchar not null,
    mentions integer not null,
);

-- One row is a term that sets an outlet apart, or a panel of several, whose outlet is null.
create table stored_terms (
    position tinyint not null,
    outlet varchar,
    rank integer not null,
    term varchar not null,
    articles integer not null,
    other_articles integer not null,
    log_odds double not null,
    z double not null,
);
