-- One row is who is quoted first in a sentence of the scope, from the speakers of `spoken`.
select quoted.article_id, sentences.sentence_index, min_by(speaker, quoted.start_offset) as speaker
from matched_quotations as quoted
inner join spoken using (article_id, start_offset)
inner join scoped_articles using (matching_id, article_id)
inner join read_sentences as sentences using (reading_id)
where quoted.start_offset < sentences.end_offset and sentences.start_offset < quoted.end_offset
group by all
order by all;
