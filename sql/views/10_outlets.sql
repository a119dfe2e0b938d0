create or replace view outlets as
select position, outlet, name, panel, place from stored_outlets;

comment on view outlets is 'One row is one of the study''s outlets.';
comment on column outlets.position is '1, 2 or 3: its panel''s place in the order of alignment.';
comment on column outlets.outlet is 'Its key, such as fox.';
comment on column outlets.name is 'Its name in full: from its rules, else from its articles, else its domain.';
comment on column outlets.panel is 'The key of its panel. A panel of one outlet has that outlet''s key, unless you named it.';
comment on column outlets.place is 'Its place among all the outlets, from 1, for sorting.';
