-- One row is a month of articles, with a number that changes when any of its rows, or the view itself, does.
select
    coalesce(strftime(published_on, '%Y-%m'), 'undated') as month,
    sum(hash(*columns(* exclude (text)))) + (select hash(fingerprint) from schema_versions where name = 'views')
        as content,
from articles
group by month;
