-- One row is a sentence's tone toward a person. The name is the article's own, and the offsets are of its first mention.
create table read_portrayals (
    reading_id varchar not null,
    sentence_index integer not null,
    start_offset integer not null,
    end_offset integer not null,
    name varchar not null,
    tone tinyint not null,
);

-- One row is a panel's tone toward a side or a person. The view panel_tones describes the columns.
create table stored_tones (
    subject varchar not null,
    is_side boolean not null,
    leaning varchar,
    voice varchar not null,
    position tinyint not null,
    events integer not null,
    sentences integer not null,
    negative integer not null,
    positive integer not null,
    tone double not null,
    low double not null,
    high double not null,
    negative_share double,
    share_low double,
    share_high double,
);
