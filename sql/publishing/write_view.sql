-- Writes all the rows of a view.
copy (from {view}) to {file} (format parquet, compression zstd);
