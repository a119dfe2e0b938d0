"""Finds where one text names people, and which of its names mean the same person."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from triptych.tasks.text.names import TITLED_RUN, WrittenName, gender_of, names_in_run

MOST_BEARERS = 30
"""Of one surname in one text. Each mention is set against them all."""
COURTESIES = ("Mr", "Ms", "Mrs")
GENDERS = {"Mr": "male", "Sir": "male", "Ms": "female", "Mrs": "female", "Miss": "female", "Congresswoman": "female"}
_SPEAKS = re.compile(r"(?:, (?:an?|the) [^\n“”\"]{3,120},|,)? (?:said|says|told|wrote|added|who)\b|, \d\d,|,? \(?[RD]-")
_BEFORE_THINGS = (" the ", "The ", " a ", " an ", " in ", "In ", " at ")
_BEFORE_SENTENCES = (". ", "? ", "! ", ": ", "\n", "“", '"', "— ", "(", "- ")
# A relative shares the surname, but a bare mention of it seldom means them.
_RELATIVES = tuple(
    f"{word}{comma} " for word in ("ady", "wife", "husband", "daughter", " son", "brother") for comma in ("", ",")
)
_FORMER = ("former ", "then-", "first lady ")

_STATE = r"(?:[A-Z][a-z]+ ){0,2}"
_PARTY_AFTER = re.compile(
    r"\.?(?:,? \(?([RDI])(?:[-–][A-Z]|\)|, [A-Z])"
    r"|(?: of [A-Z]\w+(?: [A-Z]\w+)?)?, "
    rf"(?:(?:an?|the) (?:(?:top|ranking|senior|fellow|moderate|conservative|liberal) )?{_STATE})?"
    r"(?<!Social )(?<!Christian )(?<!Liberal )"
    r"(?:(Republican|Democrat|independent)(?=[,.]| (?:of|from|who|on|and)\b)"
    r"|(Republican|Democratic|GOP) (?:presidential |vice.presidential )?"
    r"(?:nominee|candidate|senator|leader|governor|congress))"
    r"|,? and (?:(?:his|her|some|many|several) )?(?:other|fellow) (?:top |Senate |House |leading )?"
    r"(Republican|Democrat)s\b"
    r"|['’]s? fellow (Republican|Democrat)s\b)"
)
_PARTY_BEFORE = re.compile(
    r"(?<!Social )(?<!Christian )(?<!Liberal )(?<!former )\b(Republican|Democrat(?:ic)?|GOP) "
    r"(?:(?:U\.S\.|state|Senate|House|vice|presidential|gubernatorial|nominee|candidate|front-?runner|hopeful|leader"
    r"|senator|rival) )*\Z"
    r"|\b(Republican|Democrat)s,? (?:including|such as|like|led by) (?:former )?\Z"
)
_PARTIES = {"R": "Republican", "G": "Republican", "D": "Democratic", "I": "independent", "i": "independent"}


class Mention(NamedTuple):
    """One place where a text names a person."""

    start: int
    end: int
    person: str
    """The fullest name that this text gives them, which may be a surname alone."""
    form: str
    """The words used, such as "Ms. Voss" or "Sen. Maren Voss"."""
    title: str
    """The last title among those words, without its stop."""
    is_sure: bool
    """The text treats the name as a person's: it has a title, speaks, or comes back as a bare surname."""
    party: str | None
    """As in "Voss (D-Ohio)", "Voss, an Ohio Democrat" or "Democratic Sen. Maren Voss"."""
    gender: str | None


@dataclass(eq=False)
class _Bearer:
    """Someone whom the text has named so far."""

    words: tuple[str, ...]
    is_junior: bool
    gender: str | None
    title: str = ""
    weight: float = 0
    """How likely a bare surname is to mean them, among its bearers."""
    is_sure: bool = False
    has_senior: bool = False

    def name(self) -> str:
        return " ".join(self.words).replace(". ", ".", self._joined_initials()) + " Jr." * self.has_senior

    def _joined_initials(self) -> int:
        return max(0, sum(word.endswith(".") for word in self.words) - 1)


def mentions(text: str) -> list[Mention]:
    """Return where a text names people, and how. Those that are not `is_sure` may turn out to be no people."""
    cast, found = _Cast(), []
    for start, end, name in _written_names(text):
        if bearer := cast.bearer_of(name, is_relative=text.endswith(_RELATIVES, 0, start)):
            if not bearer.is_sure and len(name.words) > 1:
                bearer.is_sure = _speaks(text, start, end)
            found.append((start, end, name, bearer))
    names = cast.names()
    return [
        Mention(
            start,
            end,
            names[who],
            _form(text, start, end),
            name.title,
            who.is_sure,
            _party(text, start, end),
            who.gender,
        )
        for start, end, name, who in found
    ]


class _Cast:
    """The people of a text, by surname. News gives a full name first, so a surname never means someone named later."""

    def __init__(self) -> None:
        self._by_surname: dict[str, list[_Bearer]] = {}
        self._by_first_name: dict[str, _Bearer] = {}

    def bearer_of(self, name: WrittenName, is_relative: bool) -> _Bearer | None:
        words, gender = name.words, GENDERS.get(name.title)
        bearers = self._by_surname.get(words[-1].removeprefix("al-"), [])
        fitting = [each for each in bearers if _fits(name, each)]
        if fitting:
            bearer = max(fitting, key=lambda each: (bool(name.title) and each.title == name.title, each.weight))
            if len(words) < len(bearer.words):
                bearer.is_sure |= bearer.words[0] != words[0] and name.kinds[-1] != "O"
                bearer.has_senior |= name.is_junior and len(words) == 1
        elif len(words) == 1 and words[0] in self._by_first_name:
            bearer = self._by_first_name[words[0]]
        elif len(bearers) >= MOST_BEARERS:
            return None
        elif len(words) > 1 or name.kinds == "U" or (name.title and (name.kinds == "G" or len(name.title) < 4)):
            bearer = self._new(name, bearers=len(bearers))
        else:
            return None
        bearer.gender = gender or bearer.gender
        bearer.is_sure |= bool(name.title)
        if name.title and not gender:
            bearer.title = name.title
        if not is_relative:
            bearer.weight += 3 if name.title else 1 if len(words) > 1 else 0.3
        return bearer

    def names(self) -> dict[_Bearer, str]:
        for bearers in self._by_surname.values():
            for junior in (each for each in bearers if each.is_junior):
                junior.has_senior |= any(
                    len(each.words) == 1 or each.words[0] == junior.words[0] for each in bearers if each is not junior
                )
        return {each: each.name() for bearers in self._by_surname.values() for each in bearers}

    def _new(self, name: WrittenName, bearers: int) -> _Bearer:
        is_full = len(name.words) > 1
        bearer = _Bearer(name.words, name.is_junior, gender_of(name.words[0]) if is_full else None, weight=not bearers)
        bearer.has_senior = name.is_junior and not is_full
        self._by_surname.setdefault(name.words[-1].removeprefix("al-"), []).append(bearer)
        if is_full and name.kinds[0] in "GU":
            self._by_first_name.setdefault(name.words[0], bearer)
        return bearer


def _fits(name: WrittenName, bearer: _Bearer) -> bool:
    """Tell whether a name can mean someone with its surname."""
    words = name.words
    if name.is_junior and not bearer.is_junior:
        return False
    if len(words) == 1:
        if gender := GENDERS.get(name.title):
            return bearer.gender in (None, gender)
        # "President Voss" is not the Lea Voss who was named without that title.
        return name.title != "President" or bearer.title == "President" or len(bearer.words) == 1
    if words[0] != bearer.words[0]:
        return words == bearer.words[-len(words) :]
    return bearer.is_junior == name.is_junior and (len(words) == 2 or words == bearer.words)


def _written_names(text: str) -> Iterator[tuple[int, int, WrittenName]]:
    for run in TITLED_RUN.finditer(text):
        for name in names_in_run(run[0]):
            start, end = run.start() + name.start, run.start() + name.end
            if len(name.words) > 1 and name.kinds[0] != "G" and not name.title:
                opens = name.kinds[0] == "C" and (
                    not start or text.endswith((*_BEFORE_SENTENCES, ".” ", '." '), 0, start)
                )
                if opens:
                    start += len(name.words[0]) + 1
                    name = name._replace(words=name.words[1:], kinds=name.kinds[1:])
                elif text.endswith(_BEFORE_THINGS, 0, run.start()):
                    continue
            yield start, end + (name.is_junior and text.startswith(".", end)), name


def _speaks(text: str, start: int, end: int) -> bool:
    """In "Voss of New Tamarind said", the state does not speak."""
    if text.endswith((" of ", " in ", " with ", " at ", " for ", " the ", "The "), 0, start):
        return False
    return bool(_SPEAKS.match(text, end)) or (
        text.endswith((" said ", " says "), 0, start) and text[start - 7] in ',”"'
    )


def _form(text: str, start: int, end: int) -> str:
    former = next(each for each in _FORMER if text.endswith(each, 0, start)) if text.endswith(_FORMER, 0, start) else ""
    return former + text[start:end].replace("Former ", "former ")


def _party(text: str, start: int, end: int) -> str | None:
    if after := _PARTY_AFTER.match(text, end):
        return _PARTIES[after[after.lastindex or 0][0]]
    if text.startswith(("Republican ", "Democrat "), start):
        start = text.index(" ", start) + 1
    near = text[max(0, start - 55) : start]
    if ("epublican " in near or "emocrat" in near or "GOP " in near) and (before := _PARTY_BEFORE.search(near)):
        return None if text.startswith(("’s", "'s"), end) else _PARTIES[before[before.lastindex or 0][0]]
    return None
