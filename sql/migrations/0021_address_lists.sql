-- One row is an address of a list, as the list's last run left it. The view listed_addresses describes the columns.
create table stored_listed_addresses (
    list varchar not null,
    file varchar not null,
    line integer not null,
    url varchar not null,
    outlet varchar,
    source varchar not null,
    outcome varchar not null,
    cause varchar,
    article_id varchar,
);
