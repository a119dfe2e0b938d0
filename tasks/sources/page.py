"""A captured page, as every source hands it to extraction."""

from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple


@dataclass(frozen=True)
class Page:
    url: str
    html: bytes
    content_type: str = ""
    """The HTTP header, which may name a charset, truly or not."""
    captured_at: datetime | None = None
    """In UTC, with its zone set."""
    is_truncated: bool = False
    """The crawler says that it stopped before the end of the page, which may be false."""
    offset: int = 0
    """Where the record starts in its archive file."""
    is_too_large: bool = False
    """The record or its body is past the size limit, so `html` is empty."""


class Skipped(NamedTuple):
    """Something in a source that gives no page. The funnel counts it under its reason."""

    reason: str
    url: str | None = None
