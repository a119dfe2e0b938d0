-- One row is a month whose articles, or method, differ from those that it was
-- last aligned with. A month that has lost all its articles has no fingerprint.
with days as (
    select
        published_on,
        count(*) as articles,
        sum(hash(article_id, outlet, position, published_on, title, text_sha256, is_wire, is_alignable)) as content,
    from grouped_articles($no_filter)
    group by published_on
),

months_of_days as (
    select published_on, articles, content, unnest(months_within(published_on, $margin_days)) as month
    from days
),

months as (
    select month, $method || ':' || sum(content) as fingerprint, sum(articles) as articles
    from months_of_days
    group by month
    having bool_or(date_trunc('month', published_on) = month)
)

select
    month,
    months.fingerprint,
    months.articles,
    month - $margin_days::integer as first_day_read,
    last_day(month) + $margin_days::integer as last_day_read,
from months
full join aligned_months using (month)
where months.fingerprint is distinct from aligned_months.fingerprint
order by month;
