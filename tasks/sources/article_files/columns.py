"""Finds the columns that Triptych reads among the headings that people give them, and a table's header row."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import TypeVar

from triptych.config.errors import TriptychError

T = TypeVar("T")

LINES_ABOVE_HEADER = 50
ADDRESSES_NEED_TEXT = (
    "Get the articles with `triptych run --urls FILE`, from Common Crawl or with --source live from their sites"
)
GDELT_ADDRESSES = ("sourceurl", "documentidentifier", "mentionidentifier")
"""The headings of the addresses in GDELT's events, knowledge graph and mentions."""
_ADDRESS_HEADINGS = ("url", *GDELT_ADDRESSES)
# How APIs nest an article's fields, as in fields.body and headline.main. In image.url, the url is not the article's.
_NESTING = re.compile(
    r"^(?:(?:fields|attributes|properties|_source|article|data|meta|metadata)\.)+|\.(?:main|original|rendered|\$date)$"
)


class MissingColumns(TriptychError):
    """A table lacks a column that is required."""

    is_near_miss = False
    """It has some of the columns, or addresses, so it was surely meant as a table."""


@dataclass(frozen=True, eq=False)
class Columns:
    required: tuple[str, ...]
    synonyms: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """Other headings for a column, the likeliest first."""
    chosen: Mapping[str, str] = field(default_factory=dict)
    """The heading that the user has named for a column."""

    def names_for(self, headings: Iterable[str]) -> list[str]:
        """Name each heading: by the column that it stands for, or else as it is, in lower case."""
        return _names_for(self, tuple(headings))

    def fields_of(self, row: Mapping[str, object]) -> dict[str, object]:
        """Name the values of an object. Objects within it are opened where its own fields do not give the columns."""
        fields = dict(zip(self.names_for(row), row.values(), strict=True))
        for name in (*self.required, *self.chosen):
            if name not in fields or isinstance(fields[name], dict):
                opened = dict(self._opened(row))
                return dict(zip(self.names_for(opened), opened.values(), strict=True))
        return fields

    def _opened(self, row: Mapping[str, object], within: str = "") -> Iterator[tuple[str, object]]:
        for key, value in row.items():
            path = f"{within}{key}"
            is_chosen = any(heading.lower().startswith(f"{path.lower()}.") for heading in self.chosen.values())
            if is_chosen and isinstance(value, list) and all(isinstance(each, dict) for each in value):
                # A path through a list, such as blocks.html, gives that field of each item.
                names = dict.fromkeys(name for each in value for name in each)
                value = {name: [each[name] for each in value if each.get(name) is not None] for name in names}
            if isinstance(value, dict) and (is_chosen or any(_NESTING.search(f"{path}.{name}") for name in value)):
                yield from self._opened(value, f"{path}.")
            else:
                yield path, value

    def missing_from(self, names: Sequence[str]) -> list[str]:
        """List the columns that are needed and are not among these names."""
        return [column for column in dict.fromkeys((*self.required, *self.chosen)) if column not in names]

    def choosing(self, headings: Mapping[str, str]) -> "Columns":
        """Return these columns with the user's own heading for some of them."""
        chosen = {column_name(column): heading for column, heading in headings.items()}
        if unknown := chosen.keys() - self.synonyms.keys():
            raise TriptychError(
                f"Triptych has no column named {min(unknown)}. Give one of {', '.join(self.synonyms)} first and then "
                "your heading, as in --column text=Story."
            )
        return replace(self, chosen=chosen)

    def refusal(self, table: str, names: Sequence[str]) -> MissingColumns:
        """Return the error for a table whose likeliest header has only these names."""
        missing = self.missing_from(names)
        if not self.synonyms:
            needs = f"It needs a header with {', '.join(self.required)}."
            return MissingColumns(f"{table} has no column named {', '.join(missing)}. {needs}")
        named = ", ".join(self.chosen.get(column, column) for column in missing)
        has_addresses = _has_addresses(names)
        found = f" Its columns are {', '.join(filter(None, names))[:300]}." if len(names) > 1 else ""
        told = f"{table} has no column named {named}.{found}"
        flag = f"If yours has another heading, name it with --column {missing[0]}=HEADING."
        if "text" in missing and "text" not in self.chosen and has_addresses:
            need = f"It looks like a list of addresses without text. {ADDRESSES_NEED_TEXT}."
            flag = "If it does have the texts, name their column with --column text=HEADING."
        else:
            need = f"A table of articles needs {', '.join(self.required)}."
        refusal = MissingColumns(f"{told} {need} {flag}")
        refusal.is_near_miss = has_addresses or len(self.synonyms.keys() & names) > 1
        return refusal


ARTICLE_COLUMNS = Columns(
    ("title", "date", "text"),
    {
        "url": ("link", "web_url", "article_url", "story_url", "canonical_url", "uri", "address", "permalink"),
        "title": ("headline", "head", "heading", "article_title", "fields.headline", "web_title"),
        "date": (
            *("published", "published_on", "published_at", "publication_date", "publish_date", "published_date"),
            *("date_published", "date_publish", "publishing_date", "pub_date", "web_publication_date", "day"),
            *("datetime", "timestamp"),
        ),
        "text": (
            *("body", "maintext", "full_text", "body_text", "article_text", "article_body", "plaintext", "content"),
            "article",
        ),
        "outlet": (
            *("publication", "publication_title", "pub_title", "newspaper", "publisher", "source", "source_name"),
            *("media_name", "source_domain", "site", "domain"),
        ),
        "section": ("section_name", "desk", "news_desk", "category"),
        "byline": ("author", "authors", "by", "creator"),
    },
)


def column_name(heading: str) -> str:
    """Return a heading in lower case, with underscores for spaces."""
    return re.sub(r"[\s-]+", "_", heading.strip(" \t\r\n\xa0\ufeff").lower())[:200]


@lru_cache(maxsize=256)
def _names_for(columns: Columns, headings: tuple[str, ...]) -> list[str]:
    names = list(map(column_name, headings))
    # Without punctuation, "Pub. Date" and pubDate are both pub_date.
    keys = list(map(_key, names))
    for column, heading in columns.chosen.items():
        names = [f"other_{column}" if name == column else name for name in names]
        if _key(heading) in keys:
            names[keys.index(_key(heading))] = column
    for known in (keys, [_key(_NESTING.sub("", heading.lower())) for heading in headings]):
        for column, synonyms in columns.synonyms.items():
            if column not in names and column not in columns.chosen:
                places = (known.index(key) for key in map(_key, (column, *synonyms)) if key in known)
                if (place := next((each for each in places if names[each] not in columns.synonyms), None)) is not None:
                    names[place] = column
    return names


def _key(heading: str) -> str:
    return re.sub(r"[\W_]", "", heading.lower())


def find_header(table: str, rows: Iterable[tuple[T, Sequence[str]]], columns: Columns) -> tuple[T, list[str]]:
    """Return the place and the headings of the first row that has the required columns."""
    closest: list[str] = []
    for place, cells in rows:
        headings = list(map(column_name, cells))
        names = columns.names_for(headings)
        if not columns.missing_from(names):
            if repeated := [name for name in (*columns.required, *columns.synonyms) if names.count(name) > 1]:
                raise TriptychError(f"{table} has two columns named {repeated[0]}. Rename or remove one.")
            return place, headings
        closest = max(closest, names, key=lambda found: _likeness(found, columns))
    raise columns.refusal(table, closest)


def is_header(cells: Sequence[str], headings: list[str]) -> bool:
    """Tell whether a row repeats the header, as where several tables were joined."""
    return len(cells) == len(headings) and all(column_name(a[:300]) == b for a, b in zip(cells, headings, strict=True))


def _likeness(names: list[str], columns: Columns) -> tuple[int, bool, bool]:
    return len({*columns.required, *columns.synonyms} & set(names)), _has_addresses(names), any(names)


def _has_addresses(names: Sequence[str]) -> bool:
    """Tell whether a row heads a column of addresses or, in a list with no header, holds one."""
    return any(name in _ADDRESS_HEADINGS or name.startswith(("http:", "https:", "www.")) for name in names)
