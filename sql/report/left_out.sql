-- The one row is how many articles the study has from the days of the scope, and how many of them no figure counts.
select
    count(*) as stored,
    (select count(*) from held_articles) as held,
    count(*) filter (verdict = 'editorial') as opinion,
    count(*) filter (verdict = 'not_political') as not_political,
from articles
where published_on between $first_day and $last_day and outlet in (select outlet from outlets);
