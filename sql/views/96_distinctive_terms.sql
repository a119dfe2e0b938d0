create or replace view distinctive_terms as
select panel, outlet, rank, term, articles, other_articles, log_odds, z
from stored_terms
inner join (select distinct position, panel from outlets) using (position);

comment on view distinctive_terms is 'One row is one of the 100 words and phrases that most set an outlet or a panel apart from the other reports of the same events.';
comment on column distinctive_terms.panel is 'The key of the panel.';
comment on column distinctive_terms.outlet is 'The key of the outlet; null in a row that stands for a whole panel of several.';
comment on column distinctive_terms.rank is '1 has the highest z.';
comment on column distinctive_terms.term is 'A word, or two with at most a small word between them, in lower case.';
comment on column distinctive_terms.articles is 'Its articles that use the term outside quotations.';
comment on column distinctive_terms.other_articles is 'The other articles of the same events that do.';
comment on column distinctive_terms.log_odds is 'The log-odds ratio, with an informative prior.';
comment on column distinctive_terms.z is 'That over its standard error. Among many terms, some pass 1.96 by chance.';
