-- One row is one month's part of a running story.
create table story_parts (
    month date not null,
    part_id varchar not null,
    -- Empty where it has few events, or its reports share no phrase.
    name varchar not null,
    -- The events that begin in this month.
    event_ids varchar[] not null,
    -- The words that tell it from other stories. The weights are those of a vector of length 1,000.
    terms struct(term varchar, weight smallint)[] not null,
    -- The part of the month before that it continues.
    earlier_part_id varchar,
);
