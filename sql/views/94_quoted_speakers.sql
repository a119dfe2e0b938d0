create or replace view quoted_speakers as
select
    panel,
    source as outlet,
    speaker,
    count(distinct candidate_id) as articles,
    count(*) as quotations,
    count(*) filter (len(also_in) = 0) as alone,
from compared_quotations
inner join comparison_basis using (content_id)
inner join comparison_sources on comparison_sources.member = compared_quotations.outlet
where speaker is not null and not has_wire_copy
group by all;

comment on view quoted_speakers is 'One row is how much an outlet or a panel quotes one person. Triplets with wire copy are left out.';
comment on column quoted_speakers.panel is 'The key of the panel.';
comment on column quoted_speakers.outlet is 'The key of the outlet; null in a row that stands for a whole panel of several.';
comment on column quoted_speakers.speaker is 'The person.';
comment on column quoted_speakers.articles is 'Its articles that quote them.';
comment on column quoted_speakers.quotations is 'Its quotations of them.';
comment on column quoted_speakers.alone is 'Those that no other article of the triplet prints.';
