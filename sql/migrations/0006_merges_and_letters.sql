-- `leaning` may have come with a merge. `own_leaning` is the last that was given to this very name, so that
-- parting a merged entity can restore it.
alter table stored_leanings add column own_leaning varchar;
update stored_leanings set own_leaning = leaning;

-- A spelling that nothing uses is withdrawn when the change that made it is undone.
alter table stored_spellings add column is_withdrawn boolean default false;

-- The positions of the articles that a sheet calls A, B and C. Null names them in the order of reading.
alter table stored_sheets add column lettering tinyint[];
