"""Finds an article's quotations, and who says each."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from triptych.tasks.comparison.reading import Reading
from triptych.tasks.text.names import Mention
from triptych.tasks.text.words import words_in

LEAST_WORDS = 4
"""Fewer words in quotation marks are mostly a name, a title or a term held at arm's length."""

_VERB = re.compile(
    r"\b(?:said|says|told|tells|added|adds|wrote|writes|tweeted|continued|explained|asked|argued|warned|noted|declared"
    r"|replied|responded|stated|insisted|acknowledged|claimed|called|described|urged|promised|vowed|joked|posted"
    r"|(?<=to )say|saying)\b"
)
_PRONOUN = re.compile(r"\b(?:[Hh]e|[Ss]he|[Tt]he (?:president(?:-elect)?|senator|governor|judge|congress(?:wo)?man))\b")
# What stands before a name that is not the subject of its sentence.
_OBJECT_OF = re.compile(r"\b(?:about|after|against|by|for|from|in|into|like|of|on|over|than|to|under|with) \Z", re.I)
_POSSESSIVE = re.compile(r"['’]s?\s| (?:administration|campaign|team|organization|transition|aides?|spokes\w+)\b")
# Between "said" and its speaker, as in "said the committee's chairman, Maren Voss".
_BEFORE_SPEAKER = re.compile(r" (?:(?!(?:of|in|about|on|to|at|that|during|after|when|as|with)\b)[\w.’'-]+,? ){0,6}")
_NAMELESS = re.compile(r"\b(?:official|aide|source|staffer|spokes\w+|person)\b")
# The ends of a quotation at which a sentence may have been cut off from its "she said".
_CUT_SHORT = {f"{stop}{mark} " for stop in "?!" for mark in '"”'}


class Quotation(NamedTuple):
    start: int
    end: int
    sentence_index: int
    """Where it begins."""
    words: Sequence[str]
    speaker: str | None


def quotations(reading: Reading, named: Sequence[Mention]) -> Iterator[Quotation]:
    """Yield each passage in quotation marks that is long enough, with the person to whom the text gives it."""
    speakers = _speakers(reading, named)
    starts = [start for start, _ in reading.sentences]
    speaker, previous_end = None, 0
    for start, end in reading.quoted:
        first, last = (max(0, bisect_right(starts, at) - 1) for at in (start, end - 1))
        between = reading.text[previous_end:start]
        credited = [speakers[index] for index in (first, last) if index in speakers]
        runs_on = previous_end and (
            "\n" not in between or (not between.strip() and not _is_closed(reading, previous_end))
        )
        if credited:
            speaker = credited[0]
        elif first - 1 in speakers and "\n" not in reading.text[starts[first - 1] : start].rstrip().removesuffix(":"):
            speaker = speakers[first - 1]
        elif last + 1 in speakers and reading.text[end - 2 : starts[last + 1]] in _CUT_SHORT:
            speaker = speakers[last + 1]
        elif not runs_on:
            speaker = None
        previous_end = end
        if len(words := words_in(reading.text[start:end])) >= LEAST_WORDS:
            yield Quotation(start, end, first, words, speaker)


def _is_closed(reading: Reading, end: int) -> bool:
    return reading.text[end - 1] in '"”'


def _speakers(reading: Reading, named: Sequence[Mention]) -> dict[int, str | None]:
    """Return who speaks in each sentence that has a verb of speech. None is an office, a paper or a nameless source."""
    text, speakers, last_subject = reading.own_voice, {}, None
    ends = [mention.end for mention in named]
    for index, (start, end) in enumerate(reading.sentences):
        here = named[bisect_right(ends, start) : bisect_right(ends, end)]
        free = [each for each in here if not _POSSESSIVE.match(text, each.end)]
        subjects = [each for each in free if not _OBJECT_OF.search(text, max(0, each.start - 10), each.start)]
        if not (verb := _VERB.search(text, start, end)):
            last_subject = subjects[0].person if subjects else last_subject
            continue
        before = [each for each in subjects if each.end <= verb.start()]
        pronoun = _PRONOUN.search(text, start, verb.start())
        is_inverted = not any(map(str.isalpha, text[start : verb.start()].rpartition("\0")[2]))
        after = [each for each in free if _BEFORE_SPEAKER.fullmatch(text, verb.end(), max(verb.end(), each.start))]
        if is_inverted and after:
            speaker = after[0].person
        elif before and before[-1].end + 1 == verb.start():
            speaker = before[-1].person
        elif text.endswith(("which ", "that "), start, verb.start()):
            speaker = None
        elif pronoun and not (before and before[0].start < pronoun.start()):
            speaker = last_subject
        else:
            speaker = before[0].person if before else None
        speakers[index] = speaker
        # "He" after a nameless official is that official, but "the report said" leaves the last person in mind.
        last_subject = speaker or (None if _NAMELESS.search(text, start, end) else last_subject)
    return speakers
