"""Runs the statements in sql/ on an open connection."""

from importlib.resources import files
from typing import TYPE_CHECKING, Any

import duckdb

if TYPE_CHECKING:
    import pyarrow as pa

Row = dict[str, Any]

SQL_FOLDER = files("triptych.sql")

_PARSED: dict[str, list[tuple[str, set[str]]]] = {}


class Session:
    """An open connection. Each method takes the name of a file in sql/, and values for its $parameters."""

    def __init__(self, connection: duckdb.DuckDBPyConnection) -> None:
        self.connection = connection

    def execute(self, name: str, /, **parameters: object) -> None:
        """Run a file's statements."""
        for text, wanted in self._statements(name):
            self.connection.execute(text, {key: parameters[key] for key in wanted})

    def rows(self, name: str, /, **parameters: object) -> list[Row]:
        """Run a file's statements, and return the last one's rows as dictionaries."""
        self.execute(name, **parameters)
        columns = [column[0] for column in self.connection.description]
        return [dict(zip(columns, values, strict=True)) for values in self.connection.fetchall()]

    def table(self, name: str, /, **parameters: object) -> "pa.Table":
        """Run a file's one query, and return its result as an Arrow table."""
        return self.query(name, **parameters).to_arrow_table()

    def query(self, name: str, /, **parameters: object) -> duckdb.DuckDBPyRelation:
        """Return a file's one query as a DuckDB relation."""
        ((text, _),) = self._statements(name)
        return self.connection.sql(text, params=parameters)

    def execute_template(self, name: str, /, **fields: str) -> tuple[Any, ...]:
        """Run a file whose {fields} stand for SQL, such as names of tables, and return the first row of its result."""
        return next(iter(self.connection.execute(sql_text(name).format(**fields)).fetchall()), ())

    def register(self, **tables: "pa.Table") -> None:
        """Let the following statements read these tables by name."""
        for name, table in tables.items():
            self.connection.register(name, table)

    def _statements(self, name: str) -> list[tuple[str, set[str]]]:
        if name not in _PARSED:
            statements = self.connection.extract_statements(sql_text(name))
            _PARSED[name] = [(statement.query, statement.named_parameters) for statement in statements]
        return _PARSED[name]


def sql_text(name: str) -> str:
    """Return the text of a file in sql/."""
    return (SQL_FOLDER / f"{name}.sql").read_text(encoding="utf-8")


def sql_files(folder: str) -> dict[str, str]:
    """Return the text of each file in a folder of sql/, by name, in the order of the names."""
    found = sorted((file for file in (SQL_FOLDER / folder).iterdir() if file.name.endswith(".sql")), key=str)
    return {file.name.removesuffix(".sql"): file.read_text(encoding="utf-8") for file in found}
