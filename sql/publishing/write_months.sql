-- Writes some months of articles in one pass, a folder for each. Keeping the order would hold the texts in memory.
set preserve_insertion_order = false;

copy (
    select *, coalesce(strftime(published_on, '%Y-%m'), 'undated') as month from articles where {condition}
) to {folder} (format parquet, compression zstd, compression_level 1, row_group_size 4096, partition_by (month));
