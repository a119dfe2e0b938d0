-- Here and in the next files, a source is an outlet or, if by_panel is true, a panel.
-- The views by panel are in sql/panel_views.
create or replace macro statistics_of_sources(by_panel) as table
with spans_of_articles as (
    select
        candidate_id,
        article_id,
        count(*) as spans,
        count_if(bias_type = 'informational') as informational,
        count_if(bias_type = 'lexical') as lexical,
        count_if(aim = 'direct') as direct,
        count_if(aim <> 'direct') as indirect,
        count_if(polarity = 'positive') as positive,
        count_if(polarity = 'negative') as negative,
        count_if(is_quote) as in_quotes,
    from gold_spans
    group by all
),

counted as (
    select
        measured_articles.*,
        if(by_panel, panel, outlet) as source,
        coalesce(columns(spans_of_articles.* exclude (candidate_id, article_id)), 0),
    from measured_articles
    left join spans_of_articles using (candidate_id, article_id)
)

select
    source,
    count(*) as articles,
    sum(counted.sentences)::bigint as sentences,
    coalesce(sum(list_sum(sentence_words)), 0)::bigint as words,
    sum(counted.spans)::bigint as spans,
    avg(counted.sentences) as sentences_per_article,
    round(stddev_pop(counted.sentences), 9) as sentences_per_article_sd,
    list_avg(flatten(list(sentence_words))) as words_per_sentence,
    round(list_stddev_pop(flatten(list(sentence_words))), 9) as words_per_sentence_sd,
    avg(counted.spans) as spans_per_article,
    round(stddev_pop(counted.spans), 9) as spans_per_article_sd,
    sum(informational)::bigint as informational,
    sum(lexical)::bigint as lexical,
    sum(direct)::bigint as direct,
    sum(indirect)::bigint as indirect,
    sum(positive)::bigint as positive,
    sum(negative)::bigint as negative,
    sum(in_quotes)::bigint as in_quotes,
from counted
group by rollup (source)
having count(*) > 0;

create or replace view corpus_statistics as
select source as outlet, * exclude (source) from statistics_of_sources(false);

comment on view corpus_statistics is 'One row is an outlet''s column of the paper''s Table 1, over the triplets that have a gold standard.';
comment on column corpus_statistics.outlet is 'The outlet''s key; null for all outlets together.';
comment on column corpus_statistics.articles is 'How many articles.';
comment on column corpus_statistics.sentences is 'The sentences of their bodies.';
comment on column corpus_statistics.words is 'The words of their bodies, split on white space.';
comment on column corpus_statistics.spans is 'Their gold spans, those in titles included.';
comment on column corpus_statistics.sentences_per_article is 'The mean.';
comment on column corpus_statistics.sentences_per_article_sd is 'The standard deviation, of the population.';
comment on column corpus_statistics.words_per_sentence is 'The mean.';
comment on column corpus_statistics.words_per_sentence_sd is 'The standard deviation, of the population.';
comment on column corpus_statistics.spans_per_article is 'The mean.';
comment on column corpus_statistics.spans_per_article_sd is 'The standard deviation, of the population.';
comment on column corpus_statistics.informational is 'Spans of informational bias.';
comment on column corpus_statistics.lexical is 'Spans of lexical bias.';
comment on column corpus_statistics.direct is 'Spans aimed directly at their target.';
comment on column corpus_statistics.indirect is 'Spans aimed through an intermediary of any kind.';
comment on column corpus_statistics.positive is 'Spans that favour their target.';
comment on column corpus_statistics.negative is 'Spans that harm their target.';
comment on column corpus_statistics.in_quotes is 'Spans that are part of a quotation.';
