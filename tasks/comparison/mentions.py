"""Finds where an article names a person in its own voice, and by which title and name."""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

from triptych.tasks.comparison.reading import Reading
from triptych.tasks.text.names import TITLES, capitalised_runs

_QUALIFIERS = "Former|Vice|Prime|Chief|Deputy|Acting|House|Senate|Majority|Minority|Press|White|Lady|First"
_TITLE = re.compile(rf"(?:{TITLES}|{_QUALIFIERS})\.?")
_INITIAL = re.compile(r"[A-Z]\.")
_FORMER = re.compile(r"\b(?:former|then-|first lady) ?\Z")
_NO_FIRST_NAME = re.compile(r"[A-Z]+\.?|\w{3,}(?:day|ing|ed|ic)|\w{5,}ly|.*(?:[a-z]man|-[a-z]+)")


class Mention(NamedTuple):
    start: int
    end: int
    person: str
    """The full name, or the surname where no article of the triplet gives more."""
    form: str
    """The words used, such as "Ms. Voss" or "Sen. Maren Voss"."""


def mentions(reading: Reading, people: Mapping[str, str]) -> Iterator[Mention]:
    """Yield the mentions outside quotation marks. `people` gives the full name that goes with each surname."""
    text = reading.own_voice
    for run in capitalised_runs(text):
        *before, surname = run[0].removesuffix(" Jr").split()
        if not (person := people.get(surname)):
            continue
        given, words = person.split()[:-1], [surname]
        while before and (before[-1] in given or (_INITIAL.fullmatch(before[-1]) and set(before) & set(given))):
            words.insert(0, before.pop())
        # "Ivo Voss" is a relative or a namesake, while "But Voss" and "on Tuesday Voss" are not.
        if len(words) == 1 and before and not _TITLE.fullmatch(before[-1]) and _is_first_name(before[-1], text):
            words.insert(0, before.pop())
            person = " ".join(words)
        while before and _TITLE.fullmatch(before[-1]):
            words.insert(0, before.pop())
        former = "" if before else "".join(_FORMER.findall(text, max(0, run.start() - 12), run.start()))
        yield Mention(run.start(), run.end(), person, former + " ".join(words).replace("Former ", "former "))


def _is_first_name(word: str, text: str) -> bool:
    return not (word.lower() in ENGLISH_STOP_WORDS or _NO_FIRST_NAME.fullmatch(word) or f" {word.lower()} " in text)
