"""Cuts text at the terms that a triplet's articles share. The template escapes the pieces and marks the terms."""

import re
from collections.abc import Sequence

from triptych.tasks.curation.suggestions import headline_words
from triptych.warehouse.curation.cards import Card


def terms_of(card: Card) -> list[str]:
    """Returns alignment's shared terms, or where it has none, the headlines' words that all three use."""
    if terms := card.scores.get("shared_terms"):
        return list(terms)
    in_headlines = set().union(*(headline_words(article["title"]) for article in card.articles))
    return sorted(in_headlines.intersection(*(headline_words(article["text"]) for article in card.articles)))


def pieces(text: str, terms: Sequence[str]) -> list[str]:
    """Cuts a text so that every second piece is a term."""
    return re.split(rf"(?i)\b({'|'.join(map(re.escape, terms))})\b", text) if terms else [text]
