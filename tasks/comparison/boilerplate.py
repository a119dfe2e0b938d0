"""Finds what is no reporting: credit lines, captions, headings, links, and text that an outlet repeats."""

import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from itertools import chain, compress, groupby
from operator import itemgetter
from typing import NamedTuple, TypeVar

import numpy as np
import pyarrow as pa

from triptych.tasks.text.sentences import PARAGRAPH, sentence_spans
from triptych.tasks.text.words import ascii_words

K = TypeVar("K", bound=Hashable)

LEAST_EVENTS = 3
"""Text is repeated across unrelated articles if it stands in so many events, on as many days."""
PHRASE_WORDS = 8
SHARE_FOR_PROSE = 0.02
"""Within the body, a sentence must also be in this share of the events, as a running story repeats its background."""
SHARE_FOR_LABELS = 0.05
"""The same for the opening or close of lines that are no sentences, such as "FILE PHOTO"."""
SHARE_FOR_PHRASES = 1 / 3
"""The same for part of a sentence, since people's titles and stock phrases recur as well."""
LONG_PHRASE_WORDS = 25
"""So long a run is held to the share for prose."""
HEADING_WORDS = 14
"""A line of at most so many words that does not end as a sentence does is a heading, a byline or a link."""

_CREDIT = re.compile(
    r"\bcontributed (?:to (?:this|the) (?:report|story|article|post)\b|(?:\w+ )?(?:reporting|research)"
    r"(?:\.| from | to )|from [A-Z])|^[^“\"]{0,120} contributed\.?$"
    r"|^\(?(?:Additional reporting|Reporting|Writing|Editing) by [A-Z]"
    r"|^Contributing: |^(?:Copyright|©)[ ©(c)]*\d{4}\b|\bAll [Rr]ights [Rr]eserved\b"
    r"|^Follow .{0,60}(?: on (?:Twitter|Facebook)|@\w)|^(?:Twitter|E-?mail): \S*@"
    r"|^(?:(?:This (?:story|article|post|report) was |Last |Originally )(?:updated|published)|Updated):? "
    r"[\w.,: ]{0,24}\d:\d\d"
    r"|^[^“\"]*(?:\bSign up\b[^“\"]*\b(?:newsletter|inbox|briefing)|\b[Oo]ur (?:[\w-]+ )?newsletter)"
)
_CREDIT_WORDS = (
    "ontribut",
    "ing by ",
    "Copyright",
    "©",
    "eserved",
    "Follow ",
    "@",
    "pdated",
    "ublished",
    "ign up",
    "sletter",
)
_DATELINE = re.compile(
    r"(?:[A-Z][A-Z./’' -]{2,40}[A-Z](?:, [A-Z][\w. ]{1,20}?)?(?: \(\w[\w ]{1,20}\))? ?(?:[–—―]|--|(?<= )-)"
    r"|(?:[A-Z][\w., ]{2,30} )?\((?:AP|AFP|Reuters|CNN\w*)\)(?: ?[-–—―]+)?) ?(?=[A-Z“\"])"
)
_DATELINE_WITHIN = 3
"""A caption or a summary may stand before the line that has the dateline."""
_LINK = re.compile(
    r"\W{0,3}(?i:related(?: \w+)?|(?:read|see|watch) (?:more|also|next)|also read|more(?: on [\w ]{1,20})?|read|watch"
    r"|previously|don.t miss) ?:.{0,250}|Related Coverage .{0,200}|\[(?:Read|Sign up|Get) .{0,250}\]"
)
_PHOTO_CREDIT = re.compile(
    r"(?:REUTERS/|AP Photo/)(?:[^.]|\b[A-Z]\.){0,70}\Z|/(?:via )?(?:AFP|AP|Getty Images|Reuters|REUTERS)\)?\Z"
    r"|\(Photo(?::| by) [^()]{2,80}\)\Z|\| (?:[^|]{0,40}/)?(?:Getty|AP Photo)\b|[.”\"] \| [^|]{2,50}[^.|]\Z"
)
_PHOTO_CREDIT_MARKS = ("/", "(Photo", "| ")
# A pop-up about a person, run into the text: "Sen. Maren Voss Maren Ida VossThree headlines follow MORE said".
_NAME_REPEATED = re.compile(
    r"(?<!\w)(?=([A-Z][a-z’'][\w’'-]{0,25})(?![a-z]) ?(?:[A-Z(][^\s,]{0,20} ){1,5}?(\1)(?![a-z]))"
)
_CARD_END = re.compile(r" MORE\b")
_LONGEST_CARD = 700
_LABEL = re.compile(r"[A-Z]{4,}\b|[A-Z]\S* \S+")
_CLOSING_LABEL = re.compile(r"\. [A-Z][A-Za-z]* [A-Za-z ]+\Z")
_ENDS_SENTENCE = re.compile(r"[.?!…:][”\"’')]*\s*\Z")
_ENDS_PROSE = re.compile(r"[.?!…:;,”\"][’')\]]*\s*\Z")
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
        texts, days = ([each[name] for each in articles] for name in ("text", "published_on"))
        found = find_boilerplate(texts, [each["event_id"] or each["article_id"] for each in articles], days)
        rows += [
            article | {"start_offset": start, "end_offset": end, "kind": kind, "text": article["text"][start:end]}
            for article, spans in zip(articles, found, strict=True)
            for start, end, kind in spans
        ]
    return {"stored_boilerplate": pa.Table.from_pylist(rows, pa.schema(_COLUMNS))}


def find_boilerplate(
    texts: Sequence[str], events: Sequence[Hashable], days: Sequence[Hashable]
) -> list[list[Boilerplate]]:
    """Return the boilerplate of each of an outlet's texts, in order and without overlaps."""
    found, spread = [list(by_form(text)) for text in texts], _Spread(events, days)
    for finder in (_repeated_lines, _labelled_lines, _repeated_phrases):
        for article, span in finder([_blanked(text, spans) for text, spans in zip(texts, found, strict=True)], spread):
            found[article].append(span)
    return [merged(spans) for spans in found]


def by_form(text: str) -> Iterator[Boilerplate]:
    """Yield the boilerplate that shows in one text alone, by its form."""
    has_lower_case, paragraphs = not text.isupper(), list(PARAGRAPH.finditer(text))
    headings = set(_headings([paragraph[0] for paragraph in paragraphs]))
    for place, paragraph in enumerate(paragraphs):
        line, first = paragraph[0], paragraph.start()
        is_banner = has_lower_case and line.isupper() and line.count(" ") >= 3 and not line.startswith(("“", '"'))
        if is_banner or _LINK.fullmatch(line):
            yield Boilerplate(*paragraph.span(), "link")
        elif len(line) < 500 and any(map(line.__contains__, _PHOTO_CREDIT_MARKS)) and _PHOTO_CREDIT.search(line):
            yield Boilerplate(*paragraph.span(), "caption")
        elif place in headings:
            yield Boilerplate(*paragraph.span(), "heading")
        else:
            if place < _DATELINE_WITHIN and (dateline := _DATELINE.match(line)):
                yield Boilerplate(first, first + dateline.end(), "dateline")
            yield from (Boilerplate(first + start, first + end, "hover_card") for start, end in _hover_cards(line))
            for start, end in sentence_spans(line) if any(map(line.__contains__, _CREDIT_WORDS)) else ():
                if end - start < 400 and _CREDIT.search(line[start:end]):
                    yield Boilerplate(first + start, first + end, "credit")


def _headings(lines: Sequence[str]) -> Iterator[int]:
    """Yield the places of short lines that are no sentences, unless a colon introduces them as a list."""
    is_prose = [bool(_ENDS_PROSE.search(line[-8:])) for line in lines]
    # The text is wrapped at some width, or has lost its punctuation.
    if 3 * sum(map(len, compress(lines, is_prose))) < 2 * sum(map(len, lines)):
        return
    is_listed = False
    for place, line in enumerate(lines):
        if is_prose[place]:
            is_listed = line.endswith(":")
        elif not is_listed and line.count(" ") < HEADING_WORDS and line.lstrip("‘'")[:1].isupper() and "@" not in line:
            following = lines[place + 1][0] if place + 1 < len(lines) else ""
            if not (following.islower() or following in tuple(",.(")):  # The sentence may go on there.
                yield place


def _hover_cards(line: str) -> Iterator[tuple[int, int]]:
    """A card starts after a surname that it soon repeats. It may repeat the first name too: "Ida Voss Ida Mae Voss"."""
    reached = 0
    for end in _CARD_END.finditer(line):
        names = _NAME_REPEATED.finditer(line, max(reached, end.start() - _LONGEST_CARD), end.start())
        if name := next(names, None):
            within = [later for later in names if later.start() < name.start(2)]
            yield max([name, *within], key=lambda each: each.end(2)).end(1), end.end()
        reached = end.end()


class _Spread:
    """Tells whether some of an outlet's articles are unrelated, and how large a part of its work they are."""

    def __init__(self, events: Sequence[Hashable], days: Sequence[Hashable]) -> None:
        self._events, self._days = events, days
        self.events, self._least_days = len(set(events)), min(LEAST_EVENTS, len(set(days)))

    def shares(self, keys_by_article: Iterable[Iterable[K]]) -> dict[K, float]:
        """Return, for each key that unrelated articles have, the share of the events that have it."""
        holders = defaultdict(list)
        for article, keys in enumerate(keys_by_article):
            for key in keys:
                holders[key].append(article)
        return {
            key: events / self.events
            for key, articles in holders.items()
            if len(articles) >= LEAST_EVENTS
            and (events := len({self._events[article] for article in articles})) >= LEAST_EVENTS
            and len({self._days[article] for article in articles}) >= self._least_days
        }


def _repeated_lines(texts: Sequence[str], spread: _Spread) -> Iterator[tuple[int, Boilerplate]]:
    """Lines are the same if their letters are, so that a footer's year does not count."""
    lines = [[(line, " ".join(ascii_words(line[0]))) for line in PARAGRAPH.finditer(text)] for text in texts]
    shares = spread.shares([key for line, key in own if 2 * len(key) > len(line[0].strip())] for own in lines)
    for article, own in enumerate(lines):
        reporting = [place for place, (_, key) in enumerate(own) if key and key not in shares]
        for place, (line, key) in enumerate(own):
            # A line that opens in lower case is the rest of a sentence, in a text that is wrapped at some width.
            if key in shares and not (line[0][0] in '“"' or line[0][0].islower()):
                is_prose = reporting and reporting[0] < place < reporting[-1] and line[0].endswith(".")
                if not is_prose or shares[key] >= SHARE_FOR_PROSE:
                    yield article, Boilerplate(*line.span(), "repeated_line")


def _labelled_lines(texts: Sequence[str], spread: _Spread) -> Iterator[tuple[int, Boilerplate]]:
    """Captions and players' notices differ, but they open or close alike, and mostly do not end as sentences do."""
    opened, in_prose = [], Counter[str]()
    for text in texts:
        lines, own = list(PARAGRAPH.finditer(text)), []
        if 4 * sum(line[0][0].islower() for line in lines) < len(lines):
            for line in lines:
                for found in filter(None, (_LABEL.match(line[0]), _CLOSING_LABEL.search(line[0][-50:]))):
                    own.append((found[0], line))
                    in_prose[found[0]] += 2 if _ENDS_SENTENCE.search(line[0][-8:]) else -1
        opened.append(own)
    shares = spread.shares([label for label, _ in own if in_prose[label] < 0] for own in opened)
    for article, own in enumerate(opened):
        for label, line in own:
            if shares.get(label, 0) >= SHARE_FOR_LABELS and not _ENDS_SENTENCE.search(line[0][-8:]):
                yield article, Boilerplate(*line.span(), "repeated_line")


def _repeated_phrases(texts: Sequence[str], spread: _Spread) -> Iterator[tuple[int, Boilerplate]]:
    phrases = [_phrase_hashes(text) for text in texts]
    hashes, counts = np.unique(np.concatenate(phrases), return_counts=True)
    frequent = set(hashes[counts >= max(LEAST_EVENTS, SHARE_FOR_PROSE * spread.events)].tolist()) - {0}
    shares = spread.shares(frequent.intersection(own.tolist()) for own in phrases)
    repeated = {phrase for phrase, share in shares.items() if share >= SHARE_FOR_PROSE}
    usual = {phrase for phrase, share in shares.items() if share >= max(SHARE_FOR_PHRASES, 5 / spread.events)}
    for article, text in enumerate(texts):
        if repeated.isdisjoint(own := phrases[article].tolist()):
            continue
        words = [word.span() for word in _NOT_SPACE.finditer(text)]
        spans = []
        for first, last in _runs(own, repeated):
            span = words[first][0], words[last][1]
            spans += [span] if last - first + 1 >= LONG_PHRASE_WORDS else _whole_sentences(text, *span)
        for first, last in _runs(own, usual):
            if 2 * sum(text[at].isupper() for at, _ in words[first : last + 1]) <= last - first:  # Not someone's title.
                spans.append((words[first][0], words[last][1]))
        yield from ((article, Boilerplate(*span, "repeated_phrase")) for span in spans if not _is_quoted(text, span[0]))


def _phrase_hashes(text: str) -> np.ndarray:
    """Return a hash of the phrase that starts at each word, or 0 where the line ends too soon."""
    lines = [line.split() for line in text.split("\n")]
    words = np.fromiter(map(hash, chain.from_iterable(lines)), np.int64).view(np.uint64)
    line_of = np.repeat(np.arange(len(lines)), list(map(len, lines)))
    hashes = np.zeros(max(len(words) - PHRASE_WORDS + 1, 0), np.uint64)
    for place in range(PHRASE_WORDS):
        hashes = (hashes + words[place : place + len(hashes)]) * _MIXER
    return np.where(line_of[: len(hashes)] == line_of[PHRASE_WORDS - 1 :], hashes, 0)


def _runs(hashes: Sequence[int], wanted: set[int]) -> list[tuple[int, int]]:
    """Return the first and the last word of each stretch that the wanted phrases cover."""
    runs: list[tuple[int, int]] = []
    for start in compress(range(len(hashes)), map(wanted.__contains__, hashes)):
        runs.append((runs.pop()[0] if runs and start <= runs[-1][1] else start, start + PHRASE_WORDS - 1))
    return runs


def _whole_sentences(text: str, start: int, end: int) -> list[tuple[int, int]]:
    first = text.rfind("\n", 0, start) + 1
    around = text[first : end + 40]
    spans = [(first + begin, first + stop) for begin, stop in sentence_spans(around)]
    return [(begin, stop) for begin, stop in spans if start <= begin and stop <= end]


def _is_quoted(text: str, at: int) -> bool:
    before = text[text.rfind("\n", 0, at) + 1 : at + 1]
    return before.count("“") > before.count("”") or before.count('"') % 2 == 1


def _blanked(text: str, spans: Iterable[Boilerplate]) -> str:
    for start, end, _ in spans:
        text = text[:start] + " " * (end - start) + text[end:]
    return text


def merged(spans: Iterable[Boilerplate]) -> list[Boilerplate]:
    """Return the passages in order, with those that touch made one."""
    joined: list[Boilerplate] = []
    for span in sorted(spans):
        if joined and span.start <= joined[-1].end:
            joined[-1] = joined[-1]._replace(end=max(span.end, joined[-1].end))
        else:
            joined.append(span)
    return joined
