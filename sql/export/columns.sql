-- One row is a column of the table `export`, in order.
with counts as (
    unpivot (select count(columns(*)) < count(*) from export) on columns(*) into name name value has_nulls
)

select name, data_type as type, has_nulls
from duckdb_columns()
inner join counts on name = column_name
where table_name = 'export' and database_name = 'temp'
order by column_index;
