-- One row is the commonest outcome of an outlet's links.
select distinct on (outlet) outlet, outcome, min(url) as url
from stored_links
group by outlet, outcome
order by outlet, count(*) desc, outcome;
