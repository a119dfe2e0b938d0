"""Hides every name in a sentence, so that the tone model cannot have a view of a person, a party or a country."""

import re
from collections.abc import Container, Sequence
from dataclasses import dataclass

from tokenizers import Tokenizer

TARGET = "[MASK]"
"""Stands for the person whose portrayal is judged."""
OTHER = "[UNK]"
"""Stands for any other name."""
WINDOW = 28
"""How many tokens the model reads on each side of the target."""

WORD = re.compile(r"[^\W\d_]+")
OPENINGS = re.compile(r"(?:^\W*|[“‘]|\s[\"']|[:.?!]\W*\s)(?=\w)")
"""Each match ends where a word would have a capital whether or not it is a name."""

_TARGET, _OTHER = "\ue000", "\ue001"
_RUN_OF_NAMES = re.compile("[\ue000\ue001](?:(?:[ '’-]|\\. ?)?[\ue000\ue001])*")


@dataclass(frozen=True)
class NamedTarget:
    """A sentence, the offsets at which it names the target, and those of any other people whom it is known to name."""

    sentence: str
    span: tuple[int, int]
    others: Sequence[tuple[int, int]] = ()


def mask(target: NamedTarget, ordinary_words: Container[str]) -> str:
    """Return the sentence with a placeholder for each run of capitalised words, titles included.

    The first word of a sentence or a quotation stays if it is an ordinary word and no known person's name.
    """
    letters = list(re.sub(r"[\[\]\ue000\ue001]", " ", target.sentence))
    for (start, end), placeholder in [*((span, _OTHER) for span in target.others), (target.span, _TARGET)]:
        letters[start:end] = placeholder * (end - start)
    text = "".join(letters)
    openings = {match.end() for match in OPENINGS.finditer(text)}

    def hide(match: re.Match[str]) -> str:
        word = match[0]
        is_ordinary = (
            word == word.lower() or word == "I" or (match.start() in openings and word.lower() in ordinary_words)
        )
        return word if is_ordinary else _OTHER

    return _RUN_OF_NAMES.sub(lambda run: TARGET if _TARGET in run[0] else OTHER, WORD.sub(hide, text))


def encode(masked: str, tokenizer: Tokenizer) -> list[int]:
    """Return the tokens within the window around the target, between the tokenizer's first and last marks."""
    first, *tokens, last = tokenizer.encode(masked).ids
    place = tokens.index(tokenizer.encode(TARGET).ids[1])
    return [first, *tokens[max(place - WINDOW, 0) : place + WINDOW + 1], last]
