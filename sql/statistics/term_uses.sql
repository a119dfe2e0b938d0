-- One row is a term of `sought_terms`, with the first sentence that has it in each of its articles.
select term, list(text order by article_id) as sentences
from (select distinct term, unnest(examples) as article_id from sought_terms)
inner join scoped_articles using (article_id)
inner join read_sentences using (reading_id)
where contains('|' || first_terms || '|', '|' || term || '|')
group by term;
