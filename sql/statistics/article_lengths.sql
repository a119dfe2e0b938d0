-- One row is the place of a tested article's last sentence.
select coalesce(max(place), 0) as length
from term_articles
left join sentence_places using (article)
group by article
order by article;
