"""Finds a term in a sentence, to tell how it is usually written and whether it is a name."""

import re
from collections import Counter
from collections.abc import Iterable


def split_at_term(term: str, sentence: str) -> tuple[str, str, str]:
    """Split a sentence at a term, in any case, as `str.partition` does."""
    words = r"(?:['’]s)?\s+".join(re.escape(word).replace("'", "['’]") for word in term.split())
    found = re.search(rf"(?<!\w)(?<!\w-){words}(?!-?\w)", sentence, re.IGNORECASE)
    return (sentence[: found.start()], found[0], sentence[found.end() :]) if found else (sentence, "", "")


def usual_spelling(term: str, sentences: Iterable[str]) -> str:
    """Return the commonest way of writing a term. The capital that opens a sentence is no evidence."""
    uses = [split_at_term(term, sentence) for sentence in sentences]
    inside = Counter(written for before, written, _ in uses if written and any(map(str.isalnum, before)))
    # Where every use opens its sentence, as a dateline does, only later capitals count.
    opening = Counter(written for _, written, _ in uses if not written[1:].islower() and len(written) > 1)
    return max(found := inside or opening, key=found.__getitem__, default=term)


def is_name(spelling: str) -> bool:
    """Tell whether a term is part of a name, a title or an abbreviation. "anti-Trump" is not."""
    return any(word[0].isupper() for word in spelling.split())
