-- One row is an article's first use of a term of the vocabulary.
select article, number as term, place
from (
    select article, place, unnest(string_split(first_terms, '|')) as term
    from read_sentences
    inner join term_articles using (reading_id)
    inner join sentence_places using (article, sentence_index)
)
inner join vocabulary using (term);
