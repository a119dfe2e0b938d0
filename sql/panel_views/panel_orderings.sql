create or replace view panel_orderings as
select source as panel, other_source as other_panel, * exclude (source, other_source) from orderings_of_sources(true);

comment on view panel_orderings is 'One row is a pair of panels, and how the gold standard ordered their articles from left to right.';
comment on column panel_orderings.panel is 'The earlier of the two in the order of alignment.';
comment on column panel_orderings.other_panel is 'The later.';
comment on column panel_orderings.triplets is 'The triplets in which both articles have a stance.';
comment on column panel_orderings.to_the_left is 'Those in which panel''s article is left of other_panel''s.';
comment on column panel_orderings.level is 'Those in which both have one stance.';
comment on column panel_orderings.to_the_right is 'Those in which it is to the right.';
