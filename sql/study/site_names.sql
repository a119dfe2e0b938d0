-- One row is something that an outlet's stored articles call it.
select site_name, count(*) as articles
from stored_articles
where outlet = $outlet and site_name is not null
group by site_name;
