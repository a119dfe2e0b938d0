-- One row is the conservatives' share of the passages that an article gives to either side.
select article_id, null as subject, avg((leaning = 'conservative')::integer) as value
from attributions
where is_compared and leaning in ('conservative', 'liberal')
group by article_id;
