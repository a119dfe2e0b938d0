-- One row is an article that the alignment of some days reads.
select * exclude (text_sha256)
from grouped_articles($no_filter)
where published_on between $first_day and $last_day;
