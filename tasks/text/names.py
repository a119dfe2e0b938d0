"""Finds the people and groups that news text names, from capitals and titles alone."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import takewhile
from typing import NamedTuple

from triptych.tasks.text.words import stop_words

SHORT_TITLES = "Mr|Ms|Mrs|Dr|Sen|Rep|Gov|Gen|Rev|Lt|Col|Adm"
TITLES = (
    f"{SHORT_TITLES}|President|President-elect|President-Elect|Senator|Representative|Governor|Mayor|Speaker|Leader"
    "|Whip|Secretary|State|General|Judge|Justice|Director|Chairman|Chairwoman|Chair|Minister|Ambassador|Congressman"
    "|Congresswoman|Chancellor|Sheriff|Adviser|Counsel|Attorney|Republican|Democrat"
)
_CAPITALISED = r"[A-ZÀ-Þ](?:[’'][A-Z])?[^\W\d_]+(?:-[^\W\d_]+)?"
_PARTICLES = ("de", "van", "der", "bin")
_RUN = re.compile(rf"\b(?:(?:(?:{SHORT_TITLES}|[A-Z])\.|{_CAPITALISED}|{'|'.join(_PARTICLES)}) )*{_CAPITALISED}")
_NAME_WORD = re.compile(rf"\b{_CAPITALISED}")
FULL_NAME = r"[A-Z][\w’'-]+(?: [A-Z]\.)?(?: [A-Z][\w’'-]*\w){1,2}"
"""A pattern for a name without a title, as a byline or a credit gives it."""
_SURELY_A_PERSON = re.compile(
    rf"\b(?:(?:{SHORT_TITLES})\.|President|Senator|Governor|Secretary|Judge)(?: [A-Z]\w+)? ([A-Z]\w+)\b(?! [A-Z])"
)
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
_QUALIFIERS = "Former|Vice|Prime|Chief|Deputy|Acting|House|Senate|Majority|Minority|Press|White|Lady|First"
_TITLE = re.compile(rf"(?:{TITLES}|{_QUALIFIERS})\.?")
_INITIAL = re.compile(r"[A-Z]\.")
_FORMER = re.compile(r"\b(?:former|then-|first lady) ?\Z")
_NO_FIRST_NAME = re.compile(r"[A-Z]+\.?|\w{3,}(?:day|ing|ed|ic)|\w{5,}ly|.*(?:[a-z]man|-[a-z]+)")
_LOWER_CASE = re.compile(r"\b[a-z]+\b")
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


class Mention(NamedTuple):
    start: int
    end: int
    person: str
    """The full name, or the surname where no more is known."""
    form: str
    """The words used, such as "Ms. Voss" or "Sen. Maren Voss"."""


def named_in(text: str) -> list[Named]:
    """Return the people that a text names, and the groups that any political text may."""
    people = [Named(name, rf"\b{re.escape(surname)}\b", _party(surname, text)) for surname, name in people_in(text)]
    return people + [Named(name, pattern, leaning) for name, (pattern, leaning) in _GROUPS.items()]


def capitalised_runs(text: str) -> Iterator[re.Match[str]]:
    """Yield each run of capitalised words, such as "Sen. Maren T. Voss" or "But Ms. Voss"."""
    return _RUN.finditer(text)


def people_in(text: str) -> Iterator[tuple[str, str]]:
    """Yield the surname and usual full name of each person. A person is someone who has a title, or speaks."""
    full_names: dict[str, Counter[str]] = {}
    titled, speaking = set(), set()
    lower_case = set(_LOWER_CASE.findall(text))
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


def mentions_in(text: str, people: Mapping[str, str]) -> Iterator[Mention]:
    """Yield where a text names these people, and how. `people` gives the full name that goes with each surname."""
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


def name_words(sentences: Sequence[str]) -> list[set[str]]:
    """Return the words of names of any kind in each sentence: those that no sentence has in lower case."""
    lower_case = set(_LOWER_CASE.findall(" ".join(sentences)))
    return [
        {word for word in _NAME_WORD.findall(sentence) if len(word) > 2 and word.lower() not in lower_case}
        for sentence in sentences
    ]


def titled_surnames(text: str) -> set[str]:
    """Return the surnames that are surely a person's. "Gov. Fox" counts, and "Republican Fox viewers" does not."""
    return set(_SURELY_A_PERSON.findall(text))


def _is_first_name(word: str, text: str) -> bool:
    return not (word.lower() in stop_words() or _NO_FIRST_NAME.fullmatch(word) or f" {word.lower()} " in text)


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


def mentions(text: str) -> list[Mention]:
    """Return where a text names people, and how."""
    return list(mentions_in(text, dict(people_in(text))))
