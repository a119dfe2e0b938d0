-- One row is a year, with the candidates of the table `chosen` that are of it.
select strftime(published_on, '%Y') as year, count(*) as candidates, count(distinct month(published_on)) as months
from chosen
where published_on is not null
group by all
order by year;
