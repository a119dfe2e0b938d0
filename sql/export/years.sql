-- One row is a year, with the groups of the table `export` that are of it.
select
    strftime(group_day, '%Y') as year,
    count(distinct columns($id_column)) as groups,
    count(distinct month(group_day)) as months,
from export
where group_day is not null
group by year
order by year;
