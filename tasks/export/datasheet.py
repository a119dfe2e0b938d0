"""Writes an export's datasheet in Markdown. That of a table is also its dataset card for Hugging Face."""

import json
import re
from importlib.resources import files

from jinja2 import Environment, StrictUndefined

from triptych.tasks.export.methods_text import methods, partial_crawls_in_words
from triptych.tasks.export.study_file import SUFFIX
from triptych.tasks.sampling.methods_text import agreement_in_words, design_in_words
from triptych.tasks.sources.registry import SOURCES
from triptych.tasks.text.phrases import counted, join_with_and
from triptych.tasks.tone.description import TONE_MODEL
from triptych.warehouse.exporting import ExportColumn, Provenance
from triptych.warehouse.runs import utc_now

# An underscore inside a word is no markup, so names such as too_long stay readable in the raw file.
_MARKUP = re.compile(r"[\\`*\[\]<>|~]|&(?=#?\w+;)|(?<![^\W_])_|_(?![^\W_])")

# DuckDB's types as the `datasets` library names them. Any other is a string.
_DTYPES = {
    **dict.fromkeys(("TINYINT", "UTINYINT", "SMALLINT", "INTEGER", "BIGINT", "HUGEINT"), "int64"),
    **dict.fromkeys(("FLOAT", "DOUBLE"), "float64"),
    "BOOLEAN": "bool",
}
_JSON_DTYPES = _DTYPES | {"DATE": "date32", "TIMESTAMP": "timestamp[us]"}


class _Verbatim(str):
    """Text that is not escaped, because it stands in YAML or in code."""


def datasheet(provenance: Provenance, name: str, form: str) -> str:
    """Returns the datasheet of the export that has this file name and format, which may be "database"."""
    templates = Environment(trim_blocks=True, lstrip_blocks=True, keep_trailing_newline=True, finalize=_as_markdown)
    templates.undefined = StrictUndefined
    templates.filters.update(
        counted=counted, listed=join_with_and, design=design_in_words, agreement=agreement_in_words, verbatim=_Verbatim
    )
    publishers = provenance.outlets_with_articles if form == "database" else provenance.exported_outlets
    return templates.from_string((files(__package__) / "datasheet.md.jinja").read_text(encoding="utf-8")).render(
        vars(provenance),
        noun=provenance.noun,
        outlets={key: provenance.panels.name_of(key) for key in provenance.outlets_with_articles},
        publishers=[provenance.panels.name_of(key) for key in publishers],
        features=_Verbatim(json.dumps([_feature(column, form) for column in provenance.columns], ensure_ascii=False)),
        name=name,
        form=form,
        study_file=name + SUFFIX,
        today=utc_now().date(),
        methods=methods(provenance),
        tone_model=TONE_MODEL,
        partial=partial_crawls_in_words(provenance),
        source_names={name: entry.in_methods for name, entry in SOURCES.items()},
        common_crawl_sources=[name for name, entry in SOURCES.items() if entry.is_common_crawl],
        too_long=_shares_too_long(provenance),
    )


def _feature(column: ExportColumn, form: str) -> dict[str, object]:
    """Declares a column's type, which `datasets` would otherwise guess from the first rows of a text file."""
    if form == "csv":
        # It reads CSV with pandas, whose integers and booleans have no missing value.
        dtype = _DTYPES.get(column.type, "string")
        nullable = {"int64": "float64", "bool": "string"}.get(dtype, dtype)
        return {"name": column.name, "dtype": nullable if column.has_nulls else dtype}
    if column.name == "entities":
        return {"name": column.name, "list": [{"name": field, "dtype": "string"} for field in ("name", "leaning")]}
    return {"name": column.name, "dtype": _JSON_DTYPES.get(column.type, "string")}


def _as_markdown(value: object) -> str:
    if isinstance(value, _Verbatim):
        return value
    text = f"{value:,}" if isinstance(value, int) else "" if value is None else str(value)
    return _MARKUP.sub(r"\\\g<0>", " ".join(text.split()))


def _shares_too_long(provenance: Provenance) -> list[str]:
    """Returns the share of each outlet's political reports that the word limit drops, where it drops any."""
    counts = {row["reason"]: row["by_outlet"] for row in provenance.funnel if row["stage"] == "filter"}
    shares = {
        outlet: dropped / sum(counts.get(verdict, {}).get(outlet, 0) for verdict in ("kept", "too_short", "too_long"))
        for outlet, dropped in counts.get("too_long", {}).items()
    }
    return [f"{shares[key]:.0%} of {name}" for key, name in provenance.panels.names.items() if key in shares]
