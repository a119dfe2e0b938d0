-- One row is an outlet, with the length of its articles in triplets. Group by panel to compare the same events.
select
    outlet,
    avg(len(sentence_starts)) as mean_sentences,
    avg(len(regexp_extract_all(text, '\S+'))) as mean_words,
from triplet_articles
group by outlet
order by outlet;
