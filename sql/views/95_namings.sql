create or replace view namings as
select
    panel,
    source as outlet,
    person,
    form,
    count(distinct article_id) as articles,
    sum(mentions)::bigint as mentions,
    sum(mentions) / sum(sum(mentions)) over (partition by panel, source, person) as share,
from read_mentions
inner join scoped_articles using (reading_id)
inner join resolved_names using (article_id, name)
inner join comparison_sources on comparison_sources.member = scoped_articles.outlet
where is_compared and not is_quoted
group by panel, source, person, form;

comment on view namings is 'One row is a way in which an outlet or a panel names a person, outside quotations. Wire copy is left out.';
comment on column namings.panel is 'The key of the panel.';
comment on column namings.outlet is 'The key of the outlet; null in a row that stands for a whole panel of several.';
comment on column namings.person is 'The person, as in people.';
comment on column namings.form is 'The words used, such as Ms. Voss or Sen. Maren Voss.';
comment on column namings.articles is 'Its articles that use them.';
comment on column namings.mentions is 'How often they do.';
comment on column namings.share is 'Of all its mentions of that person.';
