create or replace view quoted_speakers as
select
    panel,
    source as outlet,
    speaker,
    count(distinct article_id) as articles,
    count(*) as quotations,
    count(*) filter (other_panels = 0) as alone,
from matched_quotations
inner join scoped_articles using (matching_id, article_id)
inner join quotation_speakers using (article_id, start_offset)
inner join comparison_sources on comparison_sources.member = scoped_articles.outlet
where is_compared
group by all;

comment on view quoted_speakers is 'One row is how much an outlet or a panel quotes one person. Wire copy is left out.';
comment on column quoted_speakers.panel is 'The key of the panel.';
comment on column quoted_speakers.outlet is 'The key of the outlet; null in a row that stands for a whole panel of several.';
comment on column quoted_speakers.speaker is 'The person.';
comment on column quoted_speakers.articles is 'Its articles that quote them.';
comment on column quoted_speakers.quotations is 'Its quotations of them.';
comment on column quoted_speakers.alone is 'Those that no other panel prints.';
