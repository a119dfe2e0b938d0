-- The one row is the number of groups in the table `export`, and whether any row needs its stored text.
select count(distinct columns($id_column)) as groups, count(text) < count(*) as needs_stored_texts from export;
