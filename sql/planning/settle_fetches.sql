-- Confirms provisional fetches, and removes those that are superseded, unless people have worked on their articles.
update fetches
set is_provisional = false
where (filename, record_offset) in (select (filename, record_offset) from settled where is_confirmed);

delete from fetches
where (filename, record_offset) in (select (filename, record_offset) from settled where not is_confirmed);

delete from stored_articles
where
    (source_file, source_offset) in (select (filename, record_offset) from settled where not is_confirmed)
    and article_id not in (select unnest([first_id, second_id, third_id]) from stored_decisions)
    and article_id not in (select article_id from stored_corrections);
