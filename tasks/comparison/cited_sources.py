"""Says whom the subject of a verb of speech means: a person, an organisation or people who are not named."""

import re
from bisect import bisect_left, bisect_right
from collections import Counter, deque
from collections.abc import Sequence
from typing import NamedTuple

from triptych.tasks.text.mentions import COURTESIES, Mention
from triptych.tasks.text.names import kind_of


def any_of(words: str) -> str:
    """Return a pattern for any one of these words."""
    return f"(?:{'|'.join(words.split())})"


_END_OF_HEAD = re.compile(
    " "
    + any_of(r"""of in on at for from with to who whose that which about during after by as and(?!\s[A-Z]) is was has
        had are were have close familiar [a-z]{3,}ed [a-z]{3,}ing""")
    + r"\b|,| \(|[;:\0—]|(?<!\b[A-Z])\.(?: |\Z)"
)
_NO_NOUN_PHRASE = re.compile(
    any_of(r"[Ii] [Ww]e [Yy]ou [Tt]he [Aa]n? [Tt]hat [a-z]+ing")
    + r"\Z|"
    + any_of(
        "is are was were has have had would will could [Ii]n [Ff]rom [Dd]espite [Oo]f [Nn]either [Tt]here including we"
    )
    + r"\b"
)
_NAMELESS = re.compile(
    any_of("""official aide source staffer adviser advisor insider person people critic expert analyst observer ally
        allie strategist operative lawmaker diplomat associate supporter opponent advocate activist witness witnesse
        donor some many other friend member resident economist scientist researcher employee senator""")
    + "s?",
    re.IGNORECASE,
)
_PARTISAN = re.compile(r"(?i:an?|one|another|two|three|some|several|many) .*(?:Republican|Democrat)s?")
ROLE = re.compile(
    r"[Tt]he (?:(?:former|top|GOP|[A-Z][a-z]+) )*"
    + any_of(r"""[Pp]resident(?:-elect)? senator governor judge speaker congress(?:wo)?man mayor secretary candidate
        nominee billionaire businessman prime\sminister attorney\sgeneral Republican Democrat""")
    + r"\b"
)
"""Words for someone who has been named already."""
_REST_OF_NAME = re.compile(r" (?:of|for)(?: the)?(?: [A-Z][\w.’'-]*\w)+")
_OWNS = re.compile(r"['’]s?\s| (?:administration|campaign|team|transition|aides?|spokes|officials?|supporters?)")
_AFTER_PREPOSITION = re.compile(
    " " + any_of("about after against by for from into like of on over than to with supporting backing") + r" \Z"
)
_NEWCOMER = re.compile(
    r"(?:An?|One|Another|The) (?:[\w-]+ ){0,3}"
    + any_of(r"""(?:wo)?man (?:chair|spokes)(?:wo)?man spokesperson lawyer attorney officer mother father wife husband
        student teacher driver voter neighbor chief director suspect victim""")
    + r"\b"
)
PRONOUN = re.compile(r"\b(?:[Hh]e|[Ss]he)\b")
_PRONOUNS = {"he": "male", "she": "female"}
_KEPT_IN_MIND = 4


class CitedSource(NamedTuple):
    """Whom or what an article cites."""

    name: str
    kind: str
    """person, organisation, nameless (people who are not named), or other (a document, or an unclear "they")."""


_SOMEONE = CitedSource("someone", "other")


def person_source(mention: Mention) -> CitedSource:
    """Return the source that a mention stands for."""
    return CitedSource(mention.person, "person")


class CitedSources:
    """The sources of one text, which remembers those that a pronoun may mean."""

    def __init__(self, own_voice: str, named: Sequence[Mention]) -> None:
        self._text = own_voice
        self._named = [each for each in named if own_voice[each.start] != "\0"]
        self._ends = [each.end for each in self._named]
        self._genders = {each.person: each.gender for each in named}
        self._holders: dict[str, Counter[str]] = {}
        for each in named:
            if each.title and each.title not in COURTESIES and not each.form.startswith(("former", "then-", "Vice")):
                self._holders.setdefault(_office(each.title), Counter())[each.person] += 1
        self._sentence_start = 0
        self._in_mind = deque[CitedSource](maxlen=_KEPT_IN_MIND)

    def mentions(self, start: int, end: int) -> Sequence[Mention]:
        """Return the mentions outside quotations that end in this stretch."""
        return self._named[bisect_right(self._ends, start) : bisect_left(self._ends, end + 1)]

    def is_owner(self, mention: Mention) -> bool:
        """In "Voss's office" and "a Voss aide", Voss does not speak."""
        return bool(_OWNS.match(self._text, mention.end))

    def may_be_subject(self, mention: Mention) -> bool:
        """In "a spokesman for Voss", she does not either."""
        is_object = _AFTER_PREPOSITION.search(self._text, max(0, mention.start - 12), mention.start)
        return not is_object and not self.is_owner(mention)

    def first_person(self, start: int, end: int) -> CitedSource | None:
        """Return the first person in a sentence who may be its subject. Nobody after a "he" or "she" is."""
        pronoun = PRONOUN.search(self._text, start, end)
        people = filter(self.may_be_subject, self.mentions(start, pronoun.start() if pronoun else end))
        return next(map(person_source, people), None)

    def enter(self, start: int, end: int) -> None:
        """Note the next sentence. After "A man came", a "he" is none of those named before."""
        self._sentence_start = start
        if _NEWCOMER.match(self._text, start, end) and not self.first_person(start, end):
            self.remember(_SOMEONE)

    def remember(self, source: CitedSource) -> None:
        """Note who has just spoken or acted."""
        can_be_meant = source.kind in ("person", "nameless") or source == _SOMEONE
        if can_be_meant and (not self._in_mind or self._in_mind[-1] != source):
            self._in_mind.append(source)

    def meant_by(self, start: int, end: int) -> CitedSource | None:
        """Return whom a noun phrase means."""
        text, people = self._text, self.mentions(start, end)
        cut = _END_OF_HEAD.search(text, people[0].end if people and people[0].start - start < 3 else start, end)
        stop = cut.start() if cut else end
        head = text[start:stop].strip().removeprefix("and ").removeprefix("yet ")
        if not head or _NO_NOUN_PHRASE.match(head):
            return None
        if gender := _PRONOUNS.get(head.lower()):
            return self._meant_by_pronoun(start, gender) or CitedSource(head, "other")
        if people := [each for each in self.mentions(start, stop) if not self.is_owner(each)]:
            return person_source(people[-1])
        if ROLE.fullmatch(head):
            return self._meant_by_role(_office(head), text.startswith(" of ", stop)) or CitedSource(head, "other")
        words = head.removeprefix("The ").removeprefix("the ").split()
        if _NAMELESS.fullmatch(words[-1]) or _PARTISAN.fullmatch(head):
            return CitedSource(head, "nameless")
        if words[-1][0].isupper() and (more := _REST_OF_NAME.match(text, stop, end)):
            words += more[0].split()
        opens = text.startswith(words[0], start) and (
            start < 2 or text[start - 2] in ".?!\0" or text[start - 1] == "\n"
        )
        return CitedSource(" ".join(words), "organisation") if _is_name(words, opens) else CitedSource(head, "other")

    def _meant_by_pronoun(self, start: int, gender: str) -> CitedSource | None:
        """It is the subject of its own sentence, or else the last who spoke or acted."""
        # In "Voss's plan was cheered when she said", she is Voss.
        owners = (each for each in self.mentions(self._sentence_start, start) if each.start - self._sentence_start < 5)
        own = self.first_person(self._sentence_start, start) or next(map(person_source, owners), None)
        # In "Voss was wrong, he said", he is not Voss.
        follows_speech = self._text.endswith((", ", "\0 "), 0, start)
        for source in reversed([*self._in_mind, own] if own and not follows_speech else self._in_mind):
            if source == _SOMEONE:
                return None
            if source.kind == "person" and self._genders.get(source.name) in (None, gender):
                self._genders[source.name] = gender
                return source
            if source.kind == "nameless" and not source.name.endswith(("s", "people")):
                return source
        return None

    def _meant_by_role(self, office: str, needs_title: bool) -> CitedSource | None:
        """The words "the mayor" may mean whoever spoke last, but "the mayor of Tamarind" may be someone new."""
        holders = self._holders.get(office, Counter())
        if office == "pre":
            return next((CitedSource(name, "person") for name, _ in holders.most_common(1)), None)
        people = [each for each in reversed(self._in_mind) if each.kind == "person"]
        return next(
            (each for each in people if each.name in holders), people[0] if people and not needs_title else None
        )


def _office(words: str) -> str:
    """Return what "Sen" and "the senator" have in common."""
    return words.rpartition(" ")[2][:3].lower()


def _is_name(words: Sequence[str], opens_sentence: bool) -> bool:
    """Tell whether a noun phrase that means no person has the name of a body."""
    if len(words) == 1 and kind_of(words[0]) in "GT":
        return False
    if any(word[0].isupper() for word in words[1:]) or (words[0].isupper() and len(words[0]) > 1):
        return True
    return words[0][0].isupper() and kind_of(words[0]) not in ("CX" if opens_sentence else "X")
