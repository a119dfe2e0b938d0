"""Takes a table that a Python program holds, from Arrow, pandas or Polars."""

from typing import Any

import pyarrow as pa

from triptych.config.errors import TriptychError


def as_arrow(table: Any) -> pa.Table:
    """Return the table in Arrow's form, which every data frame library can give."""
    if type(table).__module__.startswith("pandas") and hasattr(table, "columns"):
        # A column of mixed values, such as dates and strings, has no Arrow type, and each value is read as text anyway.
        table = table.reset_index(drop=not any(table.index.names))
        return pa.table([_column(column) for _, column in table.items()], list(map(str, table.columns)))
    try:
        return pa.Table.from_pylist(table) if isinstance(table, list) else pa.table(table)
    except (TypeError, ValueError, AttributeError, pa.ArrowException) as error:
        raise TriptychError(
            f"Cannot import this {type(table).__name__} ({error}). Give a path, or an Arrow, pandas or Polars table."
        ) from error


def _column(series: Any) -> pa.Array:
    try:
        return pa.array(series, from_pandas=True)
    except pa.ArrowException:
        return pa.array(list(map(str, series)))
