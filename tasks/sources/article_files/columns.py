"""Finds the columns that Triptych reads among the headings that people give them."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import lru_cache


@dataclass(frozen=True, eq=False)
class Columns:
    required: tuple[str, ...]
    synonyms: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """Other headings for a column, the likeliest first."""

    def names_for(self, headings: Iterable[str]) -> list[str]:
        """Name each heading: by the column that it stands for, or else as it is, in lower case."""
        return _names_for(self, tuple(headings))


ARTICLE_COLUMNS = Columns(
    ("title", "date", "text"),
    {
        "url": ("link", "web_url", "article_url", "uri", "address", "permalink"),
        "title": ("headline", "head", "heading", "article_title"),
        "date": (
            *("published", "published_on", "published_at", "publishedat", "publication_date", "publish_date"),
            *("published_date", "date_published", "datepublished", "date_publish", "publishing_date", "pub_date"),
            *("pubdate", "day", "datetime", "timestamp"),
        ),
        "text": ("body", "maintext", "full_text", "fulltext", "article_text", "articlebody", "content", "article"),
        "outlet": (
            *("publication", "publication_title", "newspaper", "publisher", "source", "source_name", "media_name"),
            *("source_domain", "site", "domain"),
        ),
        "section": ("section_name", "desk", "news_desk", "category"),
        "byline": ("author", "authors", "by", "creator"),
    },
)


def column_name(heading: str) -> str:
    return re.sub(r"[\s-]+", "_", heading.strip(" \t\xa0\ufeff").lower()) if len(heading) < 100 else ""


@lru_cache(maxsize=256)
def _names_for(columns: Columns, headings: tuple[str, ...]) -> list[str]:
    names = list(map(column_name, headings))
    for column, synonyms in columns.synonyms.items():
        if column not in names and (found := next((each for each in synonyms if each in names), None)):
            names[names.index(found)] = column
    return names
