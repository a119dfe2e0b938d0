create or replace view listed_addresses as
select list, file, line, url, outlet, source, outcome, cause, article_id from stored_listed_addresses;

comment on view listed_addresses is 'One row is an address that was given to `run --urls`, and what the last run of its list made of it.';
comment on column listed_addresses.list is 'The path that was given.';
comment on column listed_addresses.file is 'The file that has the address. It is the list, unless that is a folder or a zip.';
comment on column listed_addresses.line is 'Its first line there or, in JSON and Parquet, its place among the rows.';
comment on column listed_addresses.url is 'The address as it was listed.';
comment on column listed_addresses.outlet is 'The outlet''s key; null if it is of none of the study''s.';
comment on column listed_addresses.source is 'Where that run looked: cc-main or live.';
comment on column listed_addresses.outcome is 'stored, or why not, such as not_in_study, withdrawn, not_in_crawls or paywall. The guide to lists of addresses explains each.';
comment on column listed_addresses.cause is 'What more is known of why not.';
comment on column listed_addresses.article_id is 'Its row in articles, if it is stored or defective.';
