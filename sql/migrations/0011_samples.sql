-- Samples of candidates, and the blind judgements of those that go to two curators. Rows are only ever added.

-- One row is a sample, with how it was drawn.
create table stored_samples (
    sample varchar not null,
    size bigint not null,
    seed bigint not null,
    stratify varchar[] not null,
    equal boolean not null,
    one_per_event boolean not null,
    double_share double not null,
    first_day date,
    last_day date,
    min_confidence double,
    status varchar,
    paper_picks boolean not null,
    population bigint not null,
    drawn_at timestamp not null,
);

-- One row is a candidate's place in a sample. It carries the candidate's scores, so that it outlives its proposal.
create table sample_members (
    sample varchar not null,
    place integer not null,
    stratum varchar not null,
    weight double not null,
    is_double boolean not null,
    candidate_id varchar not null,
    first_id varchar not null,
    second_id varchar not null,
    third_id varchar not null,
    outlets varchar[] not null,
    similarity double,
    confidence double,
    is_wire_copy boolean not null,
    shared_terms varchar[] not null,
);

-- One row is a curator's answer to whether three articles report one event. Null takes their answer back.
create table stored_judgements (
    judgement_id bigint not null,
    candidate_id varchar not null,
    is_same_event boolean,
    reason varchar,
    judged_by varchar not null,
    judged_at timestamp not null,
);
