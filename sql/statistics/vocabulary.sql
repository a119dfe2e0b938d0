-- One row is a term that enough of the tested articles use.
select term, (row_number() over (order by term) - 1)::integer as number
from (select unnest(string_split(first_terms, '|')) as term from read_sentences inner join term_articles using (reading_id))
where term != ''
group by term
having count(*) >= $least_articles
order by term;
