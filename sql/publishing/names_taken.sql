-- One row is a table or view of triptych.duckdb that is Triptych's, or could be in the way of one that is.
-- A file that commit 3de8057 wrote has tables in the schema `published`, each behind a view of the same name.
with earlier_tables as (
    select schema_name, table_name
    from duckdb_tables()
    where database_name = 'analysts' and schema_name = 'published' and comment like '%Query it through main.'
)

select
    schema_name,
    view_name as name,
    comment is not null and (
        contains(sql, '/published/' || view_name || '/**/')
        or (view_name in (select table_name from earlier_tables) and contains(sql, 'published.'))
    ) as is_ours,
from duckdb_views()
where database_name = 'analysts' and schema_name = 'main' and not internal
union all
select schema_name, table_name, false
from duckdb_tables()
where database_name = 'analysts' and schema_name = 'main'
union all
select schema_name, table_name, true from earlier_tables;
