-- One row is an article of a triplet that has a gold standard, with the words of each sentence counted.
create or replace view measured_articles as
select
    candidate_id,
    article_id,
    outlet,
    panel,
    len(sentence_starts) as sentences,
    [
        len(regexp_extract_all(text[place[1] + 1:place[2]], '[^\s\pZ]+'))
        for place in list_zip(sentence_starts, sentence_ends)
    ] as sentence_words,
from triplet_articles
semi join gold_triplets using (candidate_id);
