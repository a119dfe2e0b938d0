"""Writes lists and counts in English."""

from collections.abc import Sequence


def join_with_and(phrases: Sequence[str]) -> str:
    """Join phrases as in "a, b and c"."""
    return " and ".join(filter(None, [", ".join(phrases[:-1]), *phrases[-1:]]))


def counted(number: int, noun: str) -> str:
    """Return a number with its noun, as in "1 candidate" and "1,200 candidates"."""
    return f"{number:,} {noun}{'s' * (number != 1)}"
