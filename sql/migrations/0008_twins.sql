-- An article can be stored twice, as a print edition and as a page, and only the page's address is its id.

-- For an import whose id is not its address, the day that it gave. Its published_on may be that of its twin.
alter table stored_articles add column own_day date;
-- For a document of a library database: print or online.
alter table stored_articles add column medium varchar;
-- For such a document, the id of the page whose address it gives.
alter table stored_articles add column address_id varchar;
-- The twin that aligns in this article's place, as long as it passes the filters.
alter table stored_articles add column twin_id varchar;

-- One row is an article that may have a twin, with the hashes of its sentences, sorted.
create table sketches (
    article_id varchar not null,
    sentences ubigint[] not null,
);
