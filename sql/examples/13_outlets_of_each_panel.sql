-- One row is an outlet, with its share of its panel's articles in triplets.
select
    panel,
    outlet,
    count(*) as articles,
    round(100 * count(*) / sum(count(*)) over (partition by panel))::integer as percent,
from triplet_articles
group by position, panel, outlet
order by position, articles desc, outlet;
