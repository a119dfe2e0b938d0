-- Defines a view of triptych.duckdb. It names its files by absolute path, so it first checks that they are its own.
create view {view} as
select {columns}
from (
    -- The marker is found twice if a copy has followed links, and then rows would be too. If it is not found at all,
    -- DuckDB's error shows its name, which says what to run.
    select count(*) as markers
    from read_parquet({marker}, hive_partitioning = false)
    having
        case
            when
                count(*) = 1
                and not exists (
                    select 1
                    from duckdb_databases()
                    where
                        database_oid in (select database_oid from duckdb_sequences() where sequence_name = {label})
                        -- DuckDB 1.x gives a path as it was typed, and a relative one may end like the original's. The
                        -- files under the working folder must then be as new as those that this view reads.
                        and not (
                            ends_with({file}, regexp_replace(path, '^(\.\.?/)+|^([^/])', '/\2'))
                            and (
                                regexp_matches(path, '^(/|\.\./)')
                                or (
                                    select
                                        max(version) filter (where not starts_with(file, '/'))
                                        >= max(version) filter (where starts_with(file, '/'))
                                    from (
                                        select file, regexp_extract(file, '(\d+)/[^/]*$', 1) as version
                                        from glob([{files}, {relative_files}])
                                    )
                                ) is not false
                            )
                        )
                )
                then true
            else error({advice})
        end
) as checked
cross join read_parquet({files}, hive_partitioning = false) as published;
