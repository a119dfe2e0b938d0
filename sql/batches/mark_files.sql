-- Marks imported files as saved, each with its counts, in place of any earlier reading of them.
delete from batches where batch_key in (select batch_key from file_marks);
insert into batches by name from file_marks;

delete from batch_counts where batch_key in (select batch_key from file_marks);
insert into batch_counts by name from file_counts;
