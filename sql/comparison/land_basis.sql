-- Makes the figures rest on other triplets, and drops what was found of those that have left.
delete from comparison_basis;
insert into comparison_basis by name select * exclude (article_ids) from chosen;

delete from stored_terms;
insert into stored_terms by name from found_terms;

delete from compared_sentences where content_id not in (select content_id from comparison_basis);
delete from compared_quotations where content_id not in (select content_id from comparison_basis);
delete from compared_namings where content_id not in (select content_id from comparison_basis);
