-- What a row or a page calls its outlet. An outlet whose rules give no name is named from these.
alter table stored_articles add column site_name varchar;
