"""Lists the words and phrases that an article uses in its own voice."""

import pickle
import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

import pyarrow as pa

from triptych.config.outlets import Outlets
from triptych.tasks.annotation.masking import Masker
from triptych.tasks.comparison.reading import Reading
from triptych.tasks.text.names import SHORT_TITLES, capitalised_runs
from triptych.tasks.text.words import TOKEN, count_words, stop_words

# House style says nothing of slant. How each outlet names a person is compared apart.
_LEFT_OUT = stop_words() | set(SHORT_TITLES.lower().split("|"))
# What the masker can find in a paragraph in which no capitalised words name an outlet.
_CREDIT_OR_ADDRESS = re.compile(r" contributed |Follow|reached|[@#]|\.(?:com|org)")
_BLANKS = re.compile("\0\0+")
# More house style: "R-Calif.", and the short forms of months and states.
_ABBREVIATION = re.compile(
    r"[ (](?=[A-Z])(?:[DRI]-(?!Day)[A-Z][\w.]*|(?:Jan|Feb|Aug|Sept|Oct|Nov|Dec|Ala|Ariz|Ark|Calif|Colo|Conn|Del|Fla|Ga"
    r"|Ill|Ind|Kan|Ky|La|Md|Mass|Mich|Minn|Miss|Mo|Mont|Neb|Nev|Okla|Ore|Pa|Tenn|Va|Vt|Wash|Wis|Wyo)\.)"
)
_ENDS_AS_PROSE = re.compile(r"[.?!:…”\"]\W*\Z")
_SENTENCE_COLUMNS = {
    **dict.fromkeys(("article", "sentence_index", "start_offset", "end_offset", "words"), pa.int32()),
    **dict.fromkeys(("text", "first_terms", "repeated_terms"), pa.string()),
}


def sentence_table(readings: Sequence[Reading], outlets: Outlets) -> pa.Table:
    """Return each sentence with its terms, joined by |. An article has each of its terms in `first_terms` once."""
    wording, rows = _wording(pickle.dumps(outlets)), []
    for article, reading in enumerate(readings):
        seen: set[str] = set()
        for index, ((start, end), terms) in enumerate(zip(reading.sentences, wording.terms_of(reading), strict=True)):
            text = reading.text[start:end]
            first, repeated = ("|".join(sorted(each)) or None for each in (terms - seen, terms & seen))
            rows.append((article, index, start, end, count_words(text), text, first, repeated))
            seen |= terms
    return pa.table(list(zip(*rows, strict=True)) or [()] * len(_SENTENCE_COLUMNS), schema=pa.schema(_SENTENCE_COLUMNS))


class Wording:
    """Reads terms without quotations, and without the outlets' own names, shows and credit lines."""

    def __init__(self, outlets: Outlets) -> None:
        self._masker = Masker(outlets)
        self._names_an_outlet = lru_cache(100_000)(lambda run: bool(self._masker.find(run)))

    def terms_of(self, reading: Reading) -> list[set[str]]:
        """Return the terms of each sentence. One without a closing mark is a caption or a link, and has none."""
        text = "\n".join(map(self._without_outlets, reading.own_voice.split("\n")))
        return [
            terms_in(text[start:end]) if _ENDS_AS_PROSE.search(reading.text, max(start, end - 4), end) else set()
            for start, end in reading.sentences
        ]

    def _without_outlets(self, paragraph: str) -> str:
        """Masking is slow, so most paragraphs are passed over by the names in them, which are the same few."""
        runs = (run[0] for run in capitalised_runs(paragraph))
        if _CREDIT_OR_ADDRESS.search(paragraph) or any(map(self._names_an_outlet, runs)):
            for start, end, _ in self._masker.find(paragraph):
                paragraph = paragraph[:start] + "\0" * (end - start) + paragraph[end:]
        return paragraph


@lru_cache(1)
def _wording(pickled_outlets: bytes) -> Wording:
    """A worker keeps what it has learnt of names from one batch to the next. Outlets themselves cannot be hashed."""
    return Wording(pickle.loads(pickled_outlets))


def terms_in(sentence: str) -> set[str]:
    """Return a sentence's words and phrases in lower case, without words such as "the".

    A phrase is two words, side by side or joined by one such word, as in "border wall" and "abuse of power".
    """
    tokens = TOKEN.findall(_ABBREVIATION.sub("\0", _BLANKS.sub("\0", sentence)).lower().replace("’", "'"))
    return set(_terms([token.removesuffix("'s") for token in tokens]))


def _terms(tokens: list[str]) -> Iterator[str]:
    first = second = ""
    for word in tokens:
        # A contraction ends a phrase too, so that "didn't say" never counts as "critics say".
        if not word[0].isalpha() or "'" in word[-3:]:
            first = second = ""
            continue
        if len(word) > 1 and word not in _LEFT_OUT:
            yield word
            if len(second) > 1 and second not in _LEFT_OUT:
                yield f"{second} {word}"
            elif len(first) > 1 and first not in _LEFT_OUT:
                yield f"{first} {second} {word}"
        first, second = second, word
