"""Prepares what a person typed for the SQL macro `has_word`."""

import re


def sought_words(typed: str) -> dict[str, object]:
    """Returns `has_words`, `words` and `pieces`. A word's piece is its longest run of letters and digits."""
    words = typed.lower().split()
    pieces = [max(re.findall(r"[^\W_]+", word), key=len, default=word) for word in words]
    return {"has_words": bool(words), "words": words, "pieces": pieces}
