-- One row is the difference in a measure between two panels, of which the first has the lower position.
create table stored_contrasts (
    measure varchar not null,
    subject varchar,
    position tinyint not null,
    other_position tinyint not null,
    estimate double not null,
    low double not null,
    high double not null,
    p double not null,
    q double not null,
    events integer not null,
    -- The mean of the two panels' figures.
    level double not null,
);

-- Terms are tested within events, and over the whole corpus. The view distinctive_terms describes most of these columns.
alter table stored_terms add column is_within_events boolean default true;
alter table stored_terms add column similar_terms varchar[];
alter table stored_terms add column pairs integer;
alter table stored_terms add column share double;
alter table stored_terms add column other_share double;
alter table stored_terms add column events_more integer;
alter table stored_terms add column events_less integer;
alter table stored_terms add column q double;
alter table stored_terms add column main_outlet varchar;
-- The ids of a few articles that use the term.
alter table stored_terms add column examples varchar[];
