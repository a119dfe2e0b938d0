"""Names a running story by a phrase that its reports share."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence

from triptych.tasks.text.names import TITLES
from triptych.tasks.text.words import stop_words

STEM_LETTERS = 6
OPENING_LETTERS = 300
KEY_STEMS = 4
MOST_WORDS = 3
HEADLINE_WEIGHT = 2
LONE_WORD_WEIGHT = 0.6
# Any mark or number ends a phrase, and so does a possessive.
_WORD_OR_MARK = re.compile(r"(?:[A-Za-z]\.){2,}|\w+(?:-\w+|['’]\w{3,})*|['’]\w*|[^\w ]")
# What is left of "Attorney General Maren Voss".
_TITLE_BEFORE_NAME = re.compile(rf"^(?:{TITLES}|State|Republican|Democrat) (?=[A-Z]\w+ [A-Z])")
# "Children separated" names nothing, but "speed" and "Mohammed" may.
_ENDS_IN_PARTICIPLE = re.compile(r"\b[a-z]{2,}[^e ]ed$")


def story_name(reports: Sequence[tuple[str, str]], weights: Mapping[str, float]) -> str:
    """Return the phrase that best combines weighty stems with being in many reports, or "" if none recurs.

    Each report is a headline and a body. A phrase must be in a body, which has whole grammar and true capitals.
    """
    keys = set(sorted(weights, key=lambda stem: (-weights[stem], stem))[:KEY_STEMS])
    holders: Counter[str] = Counter()
    closed: Counter[str] = Counter()
    spellings: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for title, text in reports:
        opening = text if len(text) <= OPENING_LETTERS else text[:OPENING_LETTERS].rpartition(" ")[0]
        held = {}
        for phrase, is_closed in _phrases(opening, keys):
            held[phrase.lower()] = 1
            spellings[phrase.lower()][phrase] += 1
            closed[phrase.lower()] += is_closed
        holders.update(held | {phrase: HEADLINE_WEIGHT for phrase, _ in _phrases(title.lower(), keys)})

    def merit(phrase: str) -> float:
        weight = sum(weights.get(stem, 0) for stem in sorted({word[:STEM_LETTERS] for word in phrase.split()}))
        # "Russian" alone is nearly always followed by more of its phrase.
        wholeness = min(1, 0.3 + 2 * closed[phrase] / spellings[phrase].total())
        return float((holders[phrase] - 1) ** 0.5 * weight * wholeness * (1 if " " in phrase else LONE_WORD_WEIGHT))

    shared = [
        phrase
        for phrase, spelt in spellings.items()
        if holders[phrase] > HEADLINE_WEIGHT and not any(map(_ENDS_IN_PARTICIPLE.search, spelt))
    ]
    if not shared:
        return ""
    name = _TITLE_BEFORE_NAME.sub("", spellings[max(shared, key=merit)].most_common(1)[0][0])
    return name[0].upper() + name[1:]


def _phrases(text: str, keys: set[str]) -> Iterator[tuple[str, bool]]:
    """The runs of a few words that hold one of the stems, have no stop word at either end and cut no name short.

    Each comes with whether a mark or a stop word follows it.
    """
    words, stops = [*_WORD_OR_MARK.findall(text), "."], stop_words()
    for place in [place for place, word in enumerate(words) if word[:STEM_LETTERS].lower() in keys]:
        for start in range(max(0, place - MOST_WORDS + 1), place + 1):
            if words[start].lower() in stops:
                continue
            for end in range(start, start + MOST_WORDS):
                if not words[end][0].isalpha():
                    break
                last, following = words[end : end + 2]
                cuts_a_name = len(last) == 1 or (last[0].isupper() and following[0].isupper())
                if end >= place and last.lower() not in stops and not cuts_a_name:
                    yield " ".join(words[start : end + 1]), following in stops or not following[0].isalpha()
