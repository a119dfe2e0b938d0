-- One row is an outlet under a source that figures are given for: itself, or its panel of several, whose source is null.
create or replace view comparison_sources as
select position, panel, outlet as source, outlet as member from outlets
union all
select position, panel, null, outlet from outlets where position in (
    select position from outlets group by position having count(*) > 1
);

create or replace macro sharing_of(also_in, outlets) as
case len(also_in) when 0 then 'alone' when len(outlets) - 1 then 'all' else 'two' end;

create or replace view compared_triplets as
select candidate_id, published_on, outlets, is_approved, confidence, has_wire_copy from comparison_basis;

comment on view compared_triplets is 'One row is a triplet that the latest `triptych compare` rests on. No article is in two of them.';
comment on column compared_triplets.candidate_id is 'The triplet. In a study of two panels, this is an event that both reported.';
comment on column compared_triplets.published_on is 'The day of its first article.';
comment on column compared_triplets.outlets is 'The keys of its articles'' outlets, in the order of the panels.';
comment on column compared_triplets.is_approved is 'A curator had approved it when it was compared.';
comment on column compared_triplets.confidence is 'The estimated chance that it is one event; null if alignment never proposed it.';
comment on column compared_triplets.has_wire_copy is 'An article is an agency''s text, so the triplet is left out of the outlets'' figures.';
