-- One row is the share of an article's quotations that no other panel prints.
select article_id, null as subject, avg((sharing = 'alone')::integer) as value from quotations group by article_id;
