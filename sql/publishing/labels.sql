-- One row is a sequence that Triptych has left in triptych.duckdb, by which its views know the file that they are in.
select sequence_name
from duckdb_sequences()
where database_name = 'analysts' and schema_name = 'main' and regexp_full_match(sequence_name, 'triptych_[0-9a-f]{16}');
