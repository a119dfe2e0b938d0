-- The view distinctive_terms describes these columns.
alter table stored_terms add column spelling varchar;
alter table stored_terms add column is_name boolean;
alter table stored_terms add column low double;
alter table stored_terms add column high double;
alter table stored_terms add column events integer;
-- The panel uses the term less than the others do.
alter table stored_terms add column is_avoided boolean default false;
-- For each outlet, how many of its tested articles use the term, and how many it has.
alter table stored_terms add column by_outlet struct(outlet varchar, uses integer, articles integer)[];
