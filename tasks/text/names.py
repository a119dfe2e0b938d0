"""Finds the people and groups that news text names, from capitals and titles alone."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import takewhile

_SHORT_TITLES = "Mr|Ms|Mrs|Dr|Sen|Rep|Gov|Gen|Rev|Lt|Col|Adm"
TITLES = (
    f"{_SHORT_TITLES}|President|President-elect|President-Elect|Senator|Representative|Governor|Mayor|Speaker|Leader"
    "|Whip|Secretary|State|General|Judge|Justice|Director|Chairman|Chairwoman|Chair|Minister|Ambassador|Congressman"
    "|Congresswoman|Chancellor|Sheriff|Adviser|Counsel|Attorney|Republican|Democrat"
)
_CAPITALISED = r"[A-ZÀ-Þ](?:[’'][A-Z])?[^\W\d_]+(?:-[^\W\d_]+)?"
_PARTICLES = ("de", "van", "der", "bin")
_RUN = re.compile(rf"\b(?:(?:(?:{_SHORT_TITLES}|[A-Z])\.|{_CAPITALISED}|{'|'.join(_PARTICLES)}) )*{_CAPITALISED}")
_UP_TO_TITLE = re.compile(rf".*\b(?:{TITLES})\.? ")
_JUNIOR = re.compile(r"(?<=\w) Jr$")
# A relative shares the surname, but a bare mention of it seldom means them.
_RELATIVE = re.compile(r"\b(?:first lady|wife|husband|daughter|son),? $")
_SPEAKS = re.compile(
    r"(?: of(?: [A-Z]\w+){1,2})?(?:, (?:an?|the) [^\n“”\"]{3,120},|,)? (?:said|says|told|wrote|added|who)\b"
    r"| \(?[RD]-|, [RD]-"
)
_NOT_SURNAMES = re.compile(
    rf"(?:{TITLES}|House|Senate|Congress|Court|Department|Committee|Party|Administration|Office|Times|News|Post|Press"
    r"|Journal|Service|Agency|Council|Union|Association|Institute|Center|University|College|Commission|Act|States"
    r"|Nations|Republicans|Democrats|Americans|Board|Group|Foundation|City|County|Street|Tower|Assembly|Convention"
    r"|Jr|He|She|They|It|\w+day|[A-Z]+)"
)
_OPENERS = re.compile(
    "After|Although|Among|Asked|Because|Before|Both|Despite|During|Even|Like|Many|Meanwhile|Several|Since|Some"
    "|Though|Under|Unlike|Until|When|While|Yet"
)
_GERUND = re.compile(r"\w{3,}ing")
# After "the", two capitalised words are a body such as the Red Cross.
_IN_SENTENCE = re.compile(r"[\w,](?<!\bthe) \Z")
_TITLED = 5
"""What a full name counts for after a title. Of two with one surname, the bare name means the holder of an office."""
_GROUPS = {
    "Republicans": (r"Republicans|G\.?O\.?P\b|Republican (?:Party|lawmakers|leaders)", "conservative"),
    "Democrats": (r"Democrats|Democratic (?:Party|lawmakers|leaders)", "liberal"),
    "Supreme Court": (r"Supreme Court", None),
}
_PARTIES = {"conservative": ("R", "Republican"), "liberal": ("D", "Democrat(?:ic)?")}


@dataclass(frozen=True)
class Named:
    name: str
    pattern: str
    """Matches each mention."""
    leaning: str | None = None


def named_in(text: str) -> list[Named]:
    """Returns the people that a text names, and the groups that any political text may."""
    people = [Named(name, rf"\b{re.escape(surname)}\b", _party(surname, text)) for surname, name in people_in(text)]
    return people + [Named(name, pattern, leaning) for name, (pattern, leaning) in _GROUPS.items()]


def capitalised_runs(text: str) -> Iterator[re.Match[str]]:
    """Yields each run of capitalised words, such as "Sen. Maren T. Voss" or "But Ms. Voss"."""
    return _RUN.finditer(text)


def people_in(text: str) -> Iterator[tuple[str, str]]:
    """Yields the surname and usual full name of each person. A person is someone who has a title, or speaks."""
    full_names: dict[str, Counter[str]] = {}
    titled, speaking = set(), set()
    lower_case = set(re.findall(r"\b[a-z]+\b", text))
    for run in capitalised_runs(text):
        whole = _JUNIOR.sub("", run[0])
        name = _UP_TO_TITLE.sub("", whole)
        *given, surname = [word for word in name.split() if not word.endswith(".")]
        if _NOT_SURNAMES.fullmatch(surname):
            continue
        before = text[max(0, run.start() - 20) : run.start()]
        given = _given_names(given, lower_case, name != whole or bool(_IN_SENTENCE.search(before)))
        is_relative = _RELATIVE.search(before)
        if 1 <= len(given) <= 3 and not is_relative and not any(map(_NOT_SURNAMES.fullmatch, given)):
            full_names.setdefault(surname, Counter())[" ".join([*given, surname])] += 1 if name == whole else _TITLED
        if name != whole:
            titled.add(surname)
        elif _speaks(run):
            speaking.add(surname)
    first_names = {name.split()[0] for names in full_names.values() for name in names}
    for surname in sorted(titled | (speaking & full_names.keys())):
        if surname in full_names:
            yield surname, full_names[surname].most_common(1)[0][0]
        elif surname not in first_names:
            yield surname, surname


def _speaks(run: re.Match[str]) -> bool:
    """In "Voss of New Mexico said", the state does not speak."""
    if run.string.endswith((" of ", " in ", " with "), 0, run.start()):
        return False
    return bool(_SPEAKS.match(run.string, run.end())) or run.string.endswith(("said ", "says "), 0, run.start())


def _given_names(words: list[str], lower_case: set[str], is_in_sentence: bool) -> list[str]:
    """The words after the last common one. Within a sentence, a single word is a name, as in "Sen. Mark Voss"."""

    def is_name(word: str) -> bool:
        is_common = word.lower() in lower_case or _OPENERS.fullmatch(word)
        return word.lower() in _PARTICLES or not (is_common or (not is_in_sentence and _GERUND.fullmatch(word)))

    return words if is_in_sentence and len(words) == 1 else list(takewhile(is_name, reversed(words)))[::-1]


def _party(surname: str, text: str) -> str | None:
    """From "Voss (D-Ohio)", "Voss, an Ohio Democrat" or "Democratic Sen. Maren Voss", if the text is of one mind."""
    name = re.escape(surname)
    found = [
        leaning
        for leaning, (letter, party) in _PARTIES.items()
        if re.search(
            rf"{name}(?: Jr\.)?(?:,? \(?{letter}[-)]|(?: of [A-Z][\w ]+)?, (?:an? |the )?(?:[A-Z]\w+ )*{party}\b)", text
        )
        or re.search(rf"\b{party} (?:presidential |nominee |candidate )*(?:[A-Z][\w-]*\.? ){{0,3}}{name}\b", text)
    ]
    return found[0] if len(found) == 1 else None
