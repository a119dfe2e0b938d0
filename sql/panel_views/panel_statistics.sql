create or replace view panel_statistics as
select source as panel, * exclude (source) from statistics_of_sources(true);

comment on view panel_statistics is 'One row is the size of a panel''s articles and the count of their spans, as in corpus_statistics.';
comment on column panel_statistics.panel is 'The panel''s key; null for all panels together.';
comment on column panel_statistics.articles is 'How many articles.';
comment on column panel_statistics.sentences is 'The sentences of their bodies.';
comment on column panel_statistics.words is 'The words of their bodies, split on white space.';
comment on column panel_statistics.spans is 'Their gold spans, those in titles included.';
comment on column panel_statistics.sentences_per_article is 'The mean.';
comment on column panel_statistics.sentences_per_article_sd is 'The standard deviation, of the population.';
comment on column panel_statistics.words_per_sentence is 'The mean.';
comment on column panel_statistics.words_per_sentence_sd is 'The standard deviation, of the population.';
comment on column panel_statistics.spans_per_article is 'The mean.';
comment on column panel_statistics.spans_per_article_sd is 'The standard deviation, of the population.';
comment on column panel_statistics.informational is 'Spans of informational bias.';
comment on column panel_statistics.lexical is 'Spans of lexical bias.';
comment on column panel_statistics.direct is 'Spans aimed directly at their target.';
comment on column panel_statistics.indirect is 'Spans aimed through an intermediary of any kind.';
comment on column panel_statistics.positive is 'Spans that favour their target.';
comment on column panel_statistics.negative is 'Spans that harm their target.';
comment on column panel_statistics.in_quotes is 'Spans that are part of a quotation.';
