-- Notes how far into its article the middle of each sentence comes, counting the distinct terms so far.
create or replace temp table sentence_places as
select
    article,
    sentence_index,
    least(sum(terms) over (partition by article order by sentence_index) - terms // 2, 32767)::smallint as place,
from (
    select article, sentence_index, len(string_split(first_terms, '|')) as terms
    from read_sentences
    inner join term_articles using (reading_id)
    where first_terms != ''
);
