"""Gives analysts the store's views, as Parquet files behind the views of triptych.duckdb."""

from triptych.warehouse.publishing.analysts_file import published_path, write_standalone_copy
from triptych.warehouse.publishing.publication import publish, publish_or_warn

__all__ = ["publish", "publish_or_warn", "published_path", "write_standalone_copy"]
