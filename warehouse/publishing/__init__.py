"""Gives analysts the store's views, as Parquet files behind the views of triptych.duckdb."""

from triptych.warehouse.publishing.analysts_file import published_path, write_standalone_copy
from triptych.warehouse.publishing.publication import publish

__all__ = ["publish", "published_path", "write_standalone_copy"]
