"""Finds what is no reporting: credit lines, links to other articles, and text that an outlet repeats."""

import re
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from itertools import chain, groupby
from operator import itemgetter
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from triptych.tasks.text.sentences import PARAGRAPH, sentence_spans
from triptych.tasks.text.words import ascii_words

LEAST_OCCASIONS = 3
"""Text is repeated across unrelated articles if it stands in so many events, on as many days."""
PHRASE_WORDS = 8
SHARE_FOR_PROSE = 0.02
"""Within the body, a sentence must also be in this share of the articles, as a running story repeats its background."""
SHARE_FOR_PHRASES = 1 / 3
"""The same for part of a sentence, since people's titles and stock phrases recur as well."""
LONG_PHRASE_WORDS = 25
"""So long a run is held to the share for prose."""

_CREDIT = re.compile(
    r"\bcontributed (?:to (?:this|the) (?:report|story|article|post)\b|(?:\w+ )?(?:reporting|research)"
    r"(?:\.| from | to )|from [A-Z])|^[^“\"]{0,120} contributed\.?$"
    r"|^\(?(?:Additional r|R)eporting by |^\(?(?:Writing|Editing) by "
    r"|^Contributing: |^(?:Copyright|©)[ ©(c)]*\d{4}\b|\bAll [Rr]ights [Rr]eserved\b"
    r"|^Follow .{0,60}(?: on Twitter|@\w)"
)
_MAY_BE_CREDIT = re.compile(r"ontribut|ing by |Copyright|©|eserved|Follow ")
_LINK = re.compile(
    r"\W{0,3}(?:related(?: \w+)?|(?:read|see|watch) (?:more|also|next)|also read|more(?: on [\w ]{1,20})?|read|watch"
    r"|previously|don.t miss) ?:.{0,250}",
    re.IGNORECASE,
)
# A pop-up about a person, run into the text: "Sen. Maren VossMaren Ida VossThree headlines MORE said".
_HOVER_CARD = re.compile(r"(?<![^\W\d_])([A-Z][\w’'-]{1,25}?)([A-Z][^\n]{0,60}?\1(?=[\w'‘\"“$#])[^\n]{0,500}? MORE)\b")
_ENDS_SENTENCE = re.compile(r"[.?!…][”\"’)]*\s*\Z")
_NOT_SPACE = re.compile(r"\S+")
_MIXER = np.uint64(0x9E3779B97F4A7C15)
_COLUMNS = {
    **dict.fromkeys(("block_id", "article_id", "kind", "text"), pa.string()),
    **dict.fromkeys(("start_offset", "end_offset"), pa.int32()),
}


class Boilerplate(NamedTuple):
    start: int
    end: int
    kind: str


def boilerplate_of(blocks: pa.Table) -> dict[str, pa.Table]:
    """Return the passages to leave out. A block is hundreds of one outlet's articles, whose rows stand together."""
    rows = []
    for _, block in groupby(blocks.to_pylist(), itemgetter("block_id")):
        articles = list(block)
        occasions = [(each["event_id"] or each["article_id"], each["published_on"]) for each in articles]
        found = find_boilerplate([each["text"] for each in articles], occasions)
        rows += [
            article | {"start_offset": start, "end_offset": end, "kind": kind, "text": article["text"][start:end]}
            for article, spans in zip(articles, found, strict=True)
            for start, end, kind in spans
        ]
    return {"stored_boilerplate": pa.Table.from_pylist(rows, pa.schema(_COLUMNS))}


def find_boilerplate(texts: Sequence[str], occasions: Sequence[tuple[Hashable, Hashable]]) -> list[list[Boilerplate]]:
    """Return each text's boilerplate in order, without overlaps. `occasions` gives each text's event and day."""
    found = [list(by_form(text)) for text in texts]
    for finder in (_repeated_lines, _repeated_phrases):
        blanked = [_blanked(text, spans) for text, spans in zip(texts, found, strict=True)]
        for article, span in finder(blanked, occasions):
            found[article].append(span)
    return [_merged(spans) for spans in found]


def by_form(text: str) -> Iterator[Boilerplate]:
    """Yield the boilerplate that shows in one text alone: credits, links and hover cards."""
    for line in PARAGRAPH.finditer(text):
        if _LINK.fullmatch(line[0]):
            yield Boilerplate(*line.span(), "link")
            continue
        if " MORE" in line[0]:
            yield from (Boilerplate(*card.span(2), "hover_card") for card in _HOVER_CARD.finditer(text, *line.span()))
        if _MAY_BE_CREDIT.search(line[0]):
            for start, end in sentence_spans(line[0]):
                if end - start < 400 and _CREDIT.search(line[0][start:end]):
                    yield Boilerplate(line.start() + start, line.start() + end, "credit")


def _repeated_lines(
    texts: Sequence[str], occasions: Sequence[tuple[Hashable, Hashable]]
) -> Iterator[tuple[int, Boilerplate]]:
    """Lines are the same if their letters are, so that a footer's year does not count."""
    lines = [[(line, " ".join(ascii_words(line[0]))) for line in PARAGRAPH.finditer(text)] for text in texts]
    holders = defaultdict(list)
    for article, own in enumerate(lines):
        for key in {key for line, key in own if 2 * len(key) > len(line[0].strip())}:
            holders[key].append(article)
    counts = {key: _count(each, occasions) for key, each in holders.items() if len(each) >= LEAST_OCCASIONS}
    for article, own in enumerate(lines):
        reporting = [place for place, (_, key) in enumerate(own) if key and counts.get(key, 0) < LEAST_OCCASIONS]
        for place, (line, key) in enumerate(own):
            count = counts.get(key, 0)
            if count < LEAST_OCCASIONS or line[0].startswith(("“", '"')):
                continue
            is_within = reporting and reporting[0] < place < reporting[-1]
            if not (is_within and _ENDS_SENTENCE.search(line[0][-8:])) or count >= SHARE_FOR_PROSE * len(texts):
                yield article, Boilerplate(*line.span(), "repeated_line")


def _repeated_phrases(
    texts: Sequence[str], occasions: Sequence[tuple[Hashable, Hashable]]
) -> Iterator[tuple[int, Boilerplate]]:
    least = max(LEAST_OCCASIONS + 1, SHARE_FOR_PROSE * len(texts))
    phrases = [_phrase_hashes(text) for text in texts]
    distinct = [np.unique(each) for each in phrases]
    hashes, counts = np.unique(np.concatenate(distinct), return_counts=True)
    frequent = set(hashes[counts >= least].tolist()) - {0}
    holders = defaultdict(list)
    for article, own in enumerate(distinct):
        for phrase in frequent.intersection(own.tolist()):
            holders[phrase].append(article)
    repeated = {phrase: count for phrase, each in holders.items() if (count := _count(each, occasions)) >= least}
    # A study of a few days has many articles on few occasions.
    usual = max(least, SHARE_FOR_PHRASES * _count(range(len(texts)), occasions))
    usual_phrases = [each for each, count in repeated.items() if count >= usual]
    usual_phrases = [each for each in usual_phrases if len(holders[each]) >= SHARE_FOR_PHRASES * len(texts)]
    for article in sorted({article for phrase in repeated for article in holders[phrase]}):
        text = texts[article]
        words = [word.span() for word in _NOT_SPACE.finditer(text)]
        for first, last in _runs(phrases[article], list(repeated)):
            start, end = words[first][0], words[last][1]
            if not _is_quoted(text, start):
                is_long = last - first + 1 >= LONG_PHRASE_WORDS
                spans = [(start, end)] if is_long else _whole_sentences(text, start, end)
                yield from ((article, Boilerplate(*span, "repeated_phrase")) for span in spans)
        for first, last in _runs(phrases[article], usual_phrases):
            start, end = words[first][0], words[last][1]
            is_title = 2 * sum(text[at].isupper() for at, _ in words[first : last + 1]) > last - first
            if not (is_title or _is_quoted(text, start)):
                yield article, Boilerplate(start, end, "repeated_phrase")


def _phrase_hashes(text: str) -> np.ndarray:
    """Return a hash of the phrase that starts at each word, or 0 where the line ends too soon."""
    lines = [line.split() for line in text.split("\n")]
    words = np.fromiter(map(hash, chain.from_iterable(lines)), np.int64).view(np.uint64)
    line_of = np.repeat(np.arange(len(lines)), list(map(len, lines)))
    hashes = np.zeros(max(len(words) - PHRASE_WORDS + 1, 0), np.uint64)
    for place in range(PHRASE_WORDS):
        hashes = (hashes + words[place : place + len(hashes)]) * _MIXER
    return np.where(line_of[: len(hashes)] == line_of[PHRASE_WORDS - 1 :], hashes, 0)


def _runs(hashes: np.ndarray, wanted: Sequence[int]) -> Iterator[tuple[int, int]]:
    """Yield the first and the last word of each stretch that the wanted phrases cover."""
    starts = np.flatnonzero(np.isin(hashes, np.array(wanted, np.uint64)))
    for run in np.split(starts, np.flatnonzero(np.diff(starts) >= PHRASE_WORDS) + 1) if len(starts) else ():
        yield run[0], run[-1] + PHRASE_WORDS - 1


def _whole_sentences(text: str, start: int, end: int) -> list[tuple[int, int]]:
    first = text.rfind("\n", 0, start) + 1
    around = text[first : end + 40]
    spans = [(first + begin, first + stop) for begin, stop in sentence_spans(around)]
    return [(begin, stop) for begin, stop in spans if start <= begin and stop <= end]


def _is_quoted(text: str, at: int) -> bool:
    before = text[text.rfind("\n", 0, at) + 1 : at + 1]
    return before.count("“") > before.count("”") or before.count('"') % 2 == 1


def _count(articles: Iterable[int], occasions: Sequence[tuple[Hashable, Hashable]]) -> int:
    """Count how many unrelated articles there are among these."""
    events, days = zip(*(occasions[article] for article in articles), strict=True)
    return min(len(set(events)), len(set(days)))


def _blanked(text: str, spans: Iterable[Boilerplate]) -> str:
    for start, end, _ in spans:
        text = text[:start] + " " * (end - start) + text[end:]
    return text


def _merged(spans: Iterable[Boilerplate]) -> list[Boilerplate]:
    merged: list[Boilerplate] = []
    for span in sorted(spans):
        if merged and span.start <= merged[-1].end:
            merged[-1] = merged[-1]._replace(end=max(span.end, merged[-1].end))
        else:
            merged.append(span)
    return merged
