"""Chooses among triplets that share an article."""

from collections.abc import Callable, Collection, Iterable
from typing import TypeVar

T = TypeVar("T")


def without_rivals(best_first: Iterable[T], articles_of: Callable[[T], Collection[str]]) -> list[T]:
    """Leave out each triplet that shares an article with a better one that is kept."""
    taken: set[str] = set()
    kept = []
    for triplet in best_first:
        if taken.isdisjoint(article_ids := articles_of(triplet)):
            taken.update(article_ids)
            kept.append(triplet)
    return kept
