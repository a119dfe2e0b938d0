-- One row is the share of an article's cited passages that it gives to people whom it does not name.
select article_id, null as subject, avg((source_kind = 'nameless')::integer) as value
from attributions
where is_compared
group by article_id;
