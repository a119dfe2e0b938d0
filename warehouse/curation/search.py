"""Word search and paging, for every list on the web pages."""

import re
import unicodedata
from dataclasses import dataclass
from math import ceil

from triptych.warehouse.session import Row, Session

PAGE_SIZE = 50


@dataclass(frozen=True)
class ResultPage:
    """One page of a query's rows. The template paging.html takes it as `paging`."""

    rows: list[Row]
    number: int
    size: int
    total: int
    """The number of rows on all pages."""


def read_page(session: Session, query: str, number: int, size: int = PAGE_SIZE, /, **parameters: object) -> ResultPage:
    """Returns one page of a query, or the last page if there are fewer.

    The query ends in `limit $most offset $skipped`, and gives the total in the column `found`.
    """
    rows = session.rows(query, most=size, skipped=size * (number - 1), **parameters)
    if not rows and number > 1:
        total = read_page(session, query, 1, 1, **parameters).total
        return read_page(session, query, max(1, ceil(total / size)), size, **parameters)
    return ResultPage(rows, number, size, rows[0]["found"] if rows else 0)


def search_parameters(typed: str) -> dict[str, object]:
    """Turns a typed search into the parameters `has_words`, `words` and `pieces`, for the macro `has_all_words`."""
    words = re.sub(r"\bhttps?://(www\.)?", "", unicodedata.normalize("NFC", typed).lower()).split()
    pieces = [max(re.findall(r"[^\W_]+", word), key=len, default=word) for word in words]
    return {"has_words": bool(words), "words": words, "pieces": pieces}
