-- One row is a feed that gives nothing new.
select
    outlet,
    url,
    case
        when state = 'empty' then 'It holds no items.'
        when state = 'stale' then 'Its newest item is of ' || newest_item_at::date || '.'
        when kind = 'home page' then 'No feed was found there: ' || error || '.'
        else coalesce('Last read on ' || read_at::date, 'Never read') || ': ' || error || '.'
    end as problem,
from feeds
inner join outlets using (outlet)
where state <> 'working'
order by place, url;
