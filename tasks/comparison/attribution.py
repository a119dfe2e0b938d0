"""Finds the passages that an article gives to a source, quoted or paraphrased, and who that source is.

A verb of speech is found first, then its subject, and then what is said: after the verb, or before the subject.
"""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from triptych.tasks.comparison.reading import Reading
from triptych.tasks.text.mentions import Mention
from triptych.tasks.text.names import kind_of

LEAST_CHARACTERS = 12
"""A shorter passage is a stray word or two."""

_FINITE = (
    "said says say told tells wrote writes added adds asked asks argued argues argue noted tweeted tweets warned warns"
    " explained explains declared declares insisted insists acknowledged acknowledges claimed replied responded stated"
    " suggested suggests announced admitted admits conceded concedes contended contends asserted asserts"
    " recalled recalls"
    " predicted predicts promised vowed vows pledged urged urges accused accuses denied denies complained testified"
    " confirmed concluded maintained stressed emphasized joked quipped alleged indicated cautioned observed remarked"
    " described describes reported reiterated boasted lamented criticized praised blamed demanded countered called"
)
# These are speech only beside a quotation or after a person's name, since they are also nouns or plain deeds.
_DOUBTFUL = (
    "notes claims reports states calls continued continues posted shouted yelled read reads offered answered put"
)
_PARTICIPLES = (
    "saying telling writing adding asking arguing noting tweeting warning explaining declaring insisting claiming"
    " suggesting calling accusing describing acknowledging vowing promising urging"
)
_CUES = {
    word: kind
    for kind, words in {"finite": _FINITE, "doubtful": _DOUBTFUL, "participle": _PARTICIPLES}.items()
    for word in words.split()
} | dict.fromkeys(("according", "According"), "according")
_WITH_LISTENER = ("told", "tells", "telling")
_WORD = re.compile(r"[^ ,.:;]+")

_DAY = (
    r"(?:(?:on|late|early|earlier|last|this) )*(?:[A-Z]\w+day|week|month|year)(?: (?:morning|afternoon|evening|night))?"
)
_BEFORE_VERB = re.compile(
    rf"(?: (?:has|have|had|also|soon|already|then|later|once|now|even|first|often|long|again|himself|herself"
    r"|all|both|will|would|did"
    rf"|is|are|been|never|still|just|earlier|went on to|goes on to|(?!family|rally|ally|July"
    rf"|daily)[a-z]{{3,}}ly|{_DAY}))* \Z"
)
_NO_SPEECH = re.compile(
    r"\b(?:was|were|be|being|[Ww]hen|[Ii]f|not|to|the|a|an|[Tt]hat is|so-|n['’]t|could|might|should) ?\Z"
)
_CLAUSE = re.compile(
    r"[\0;:(]|—|--| [–-] |, |\.\) |\b(?:but|But|And|Yet|that|[Ww]hen|[Ww]hile|[Aa]fter|because|[Aa]lthough"
    r"|[Tt]hough|[Aa]s|what|where"
    r"|which|[Bb]efore|[Ii]f|how) "
)
_NOT_A_SUBJECT = re.compile(
    r"(?:[Ii]n|[Oo]n|[Aa]t|[Dd]uring|[Aa]fter|[Bb]efore|[Ff]or|[Ww]ith|[Aa]s|[Ww]hen|[Ww]hile|[Aa]lthough"
    r"|[Tt]hough|[Ii]f"
    r"|[Dd]espite|Asked|Pressed|However|Meanwhile|Still|Instead|Earlier|Later|Last|Now|Then|Also|Indeed|Since"
    r"|By|To|Like"
    r"|Under|Over|From|Among|Unlike|Because|Once|So|Yes|Today|Yesterday|[A-Z]\w+(?:ing|ly|day))\b"
)
_END_OF_HEAD = re.compile(
    r" (?:of|in|on|at|for|from|with|to|who|whose|that|which|about|during|after|by|as|and|is|was|has|had|are|were|have"
    r"|close|familiar|[a-z]{3,}ed|[a-z]{3,}ing)\b|,| \(|[;:\0—]|\.(?: |\Z)"
)
_ADJUNCT = re.compile(
    rf" ?(?:[.,;)—–]|\Z|(?:in|on|at|during|of|about|after|before|by|via|from|with|to|through|when|while|as|over"
    r"|last|this"
    rf"|earlier|recently|yesterday|today|later)\b|{_DAY})"
)
_START_OF_CONTENT = re.compile(r"(?:[^\0,]{0,90}?\bthat,? |[^\0]{0,90}?[,:] (?=\0))")
_LISTENER = re.compile(r" (?:reporters|him|her|them|me|us|(?:the )?(?:[A-Z][\w.’'-]* )*[A-Z][\w.’'-]*)")
_ONLY_A_DAY = re.compile(rf" {_DAY}\b(?!['’])")
_BETWEEN_CLAUSES = re.compile(r"(?:[,;—]|\b(?:but|and|while|though|although)) ?\Z")
_NAMELESS = re.compile(
    r"(?i)(?:official|aide|source|staffer|adviser|advisor|insider|person|people|critic|expert|analyst|observer"
    r"|ally|allie"
    r"|strategist|operative|lawmaker|diplomat|associate|supporter|opponent|advocate|activist|witness|witnesse|donor"
    r"|some|many|other|friend|member|resident|economist|scientist|researcher|employee|republican|democrat)s?"
)
_ROLES = re.compile(
    r"[Tt]he (?:(?:former|Republican|Democratic|GOP|[A-Z][a-z]+) )*(?:[Pp]resident(?:-elect)?|senator|governor"
    r"|judge|speaker"
    r"|congress(?:wo)?man|mayor|secretary|candidate|nominee|billionaire|businessman|prime minister|attorney general)"
)
_AFTER_EXCLAMATION = re.compile(r'[!?][”"] (?:[A-Z][\w.]* ){1,4}(?:said|asked|tweeted|wrote|shouted)\.')
_PRONOUNS = {"he": "male", "she": "female"}
_POSSESSIVE = re.compile(r"['’]s?\s| (?:administration|campaign|team|transition|aides?|spokes|officials?|supporters?)")
_OBJECT_OF = tuple(
    f" {word} "
    for word in [
        "about",
        "after",
        "against",
        "by",
        "for",
        "from",
        "into",
        "like",
        "of",
        "on",
        "over",
        "than",
        "to",
        "with",
    ]
)


class Source(NamedTuple):
    name: str
    kind: str
    """person, organisation, nameless (people who are not named), or other (a document, or an unclear "they")."""


class Attribution(NamedTuple):
    start: int
    end: int
    source: Source


def attributions(reading: Reading, named: Sequence[Mention]) -> Iterator[Attribution]:
    """Yield each passage with its source, in order. `named` are the mentions of people in the text."""
    return _Article(reading, named).attributions()


class _Article:
    """Reads an article from the top, and remembers whom a pronoun may mean."""

    def __init__(self, reading: Reading, named: Sequence[Mention]) -> None:
        self._reading, self._text = reading, reading.own_voice.replace("\xa0", " ")
        self._named = [each for each in named if self._text[each.start] != "\0"]
        self._ends = [each.end for each in self._named]
        self._genders = {each.person: each.gender for each in named}
        self._titles = {each.person: each.title.lower() for each in named if each.title not in ("", "Mr", "Ms", "Mrs")}
        self._in_mind: list[Source] = []

    def attributions(self) -> Iterator[Attribution]:
        text, speaker, previous_end = self._text, None, 0
        for start, end in self._sentences():
            found = list(self._cued(start, end))
            if not found and text[start] == "\0" == text[end - 1] and speaker and self._runs_on(previous_end, start):
                found = [Attribution(start, end, speaker)]
            yield from (each for each in found if each.end - each.start >= LEAST_CHARACTERS)
            if found:
                speaker = found[-1].source
            elif subject := self._first_person(start, end):
                speaker = subject if text.endswith(":", start, end) or "\0" not in text[start:end] else None
                self._remember(subject)
            else:
                speaker = speaker if text.endswith(":", start, end) else None
            previous_end = end

    def _sentences(self) -> Iterator[tuple[int, int]]:
        """Yield the sentences, with those that one quotation spans as one."""
        first = None
        for start, end in self._reading.sentences:
            first = start if first is None else first
            if not self._text.startswith("\0", end) and not _AFTER_EXCLAMATION.match(self._reading.text, end - 2):
                yield first, end
                first = None

    def _runs_on(self, previous_end: int, start: int) -> bool:
        """Tell whether a quotation that stands alone goes on with the last speaker."""
        return True

    def _cued(self, start: int, end: int) -> Iterator[Attribution]:
        """Yield the passages of one sentence. Speech that is reported within other speech stays part of it."""
        text, said, reached = self._text, list[Attribution](), start
        sentence = text[start:end]
        if _CUES.keys().isdisjoint(_WORD.findall(sentence)):
            return
        for cue in (word for word in _WORD.finditer(text, start, end) if word[0] in _CUES):
            if not (found := self._source(cue, start, end, said[-1].source if said else None)):
                continue
            source, left, right = found
            if said and said[-1].end > left:
                if source == said[-1].source or left - said[-1].start < 2 * LEAST_CHARACTERS:
                    continue
                if "\0" not in text[left - 2 : end] and self._is_trailing(cue, start, left, right, end):
                    said, reached = [], start
                elif joint := _BETWEEN_CLAUSES.search(text, max(start, left - 12), left):
                    said[-1], reached = self._passage(said[-1].start, joint.start(), said[-1].source), left
                else:
                    continue
            said += [self._passage(*span, source) for span in self._contents(cue, reached, left, right, end)]
            reached = max(reached, right) if said else reached
            self._remember(source)
        yield from said

    def _is_trailing(self, cue: re.Match[str], start: int, left: int, right: int, end: int) -> bool:
        """Tell whether a source and its verb follow what is said, as in "It will fail, Voss said on Monday"."""
        text = self._text
        if left - start < LEAST_CHARACTERS or not text.endswith((", ", "\0 ", "\0", "— ", "—"), start, left):
            return False
        if _CUES[cue[0]] == "according":
            return True
        if _CUES[cue[0]] == "participle":
            return False
        if text.endswith(("\0 ", "\0"), start, left):
            return True
        rest = text[right:end]
        if len(rest) < 3 or rest[0] == ",":
            return "\0" not in rest[:3] or not _NOT_A_SUBJECT.match(text, start)
        is_adjunct = cue[0] in _WITH_LISTENER or _ADJUNCT.match(rest)
        is_short = len(rest) < 45 or not _NOT_A_SUBJECT.match(text, start)
        return bool(is_adjunct) and is_short and " that " not in rest and not rest.endswith("\0")

    def _contents(self, cue: re.Match[str], start: int, left: int, right: int, end: int) -> Iterator[tuple[int, int]]:
        """Yield where the speech stands, around a source and its verb that reach from `left` to `right`."""
        text = self._text
        if self._is_trailing(cue, start, left, right, end):
            yield start, left
            if (quote := text.find("\0", right, end)) >= 0 and text.endswith((", ", ": ", ". "), right, quote):
                yield quote, end
            elif (
                text.startswith(", ", right)
                and left < cue.start()
                and not text.startswith(("\0", ", who"), left - 2)
                and not re.match(r", (?:\w+ing|who|according)\b", text[right : right + 20])
            ):
                yield right, end
            return
        if cue[0] in _WITH_LISTENER or _ADJUNCT.match(text, right):
            if lead := _START_OF_CONTENT.match(text, right, end):
                right = lead.end() - (5 if lead[0].endswith("that ") else 0)
            elif cue[0] in _WITH_LISTENER and (listener := _LISTENER.match(text, right, end)):
                right = listener.end()
            elif day := _ONLY_A_DAY.match(text, right, end):
                right = day.end()
        yield right, end

    def _passage(self, start: int, end: int, source: Source) -> Attribution:
        words = self._text[start:end]
        return Attribution(end - len(words.lstrip(" ,:;—")), start + len(words.rstrip(" ,;—")), source)

    def _source(
        self, cue: re.Match[str], start: int, end: int, earlier: Source | None
    ) -> tuple[Source, int, int] | None:
        """Return who speaks with this verb, and how far the two reach to the left and right."""
        text, kind = self._text, _CUES[cue[0]]
        if kind == "according":
            return self._source_after(cue.start(), cue.end() + len(" to "), end)
        before = _BEFORE_VERB.search(text, max(start, cue.start() - 50), cue.start())
        verb = before.start() if before else cue.start()
        if kind == "participle":
            if not text.endswith((",", " by", "\0", " and", " before", " as", " while"), start, verb):
                return None
            source = earlier or self._subject_of_sentence(start, verb)
            return (source, verb, cue.end()) if source else None
        if _NO_SPEECH.search(text, max(start, verb - 8), verb) or text.startswith(" by ", cue.end()):
            return None
        if text.endswith(("is ", "are ", "been "), start, cue.start()):
            return None
        if text.endswith(("\0", ",", " as", "As", "—"), start, verb) and self._is_inverted(cue, start, verb, end):
            return self._source_after(cue.start(), cue.end() + 1, end)
        if text.endswith((" and", " but"), start, verb):
            source = earlier or self._subject_of_sentence(start, verb)
            found = (source, verb) if source else None
        else:
            found = self._subject(start, verb)
        if not found:
            return None
        is_by_quotation = text.endswith("\0 ", start, found[1]) or "\0" in text[cue.end() : cue.end() + 3]
        if kind == "doubtful" and not is_by_quotation and not text.startswith(" that ", cue.end()):
            return None
        if cue[0] == "called" and "\0" not in text[cue.end() : end] and not text.startswith((" for", " on"), cue.end()):
            return None
        return found[0], found[1], cue.end()

    def _is_inverted(self, cue: re.Match[str], start: int, verb: int, end: int) -> bool:
        """In "It will fail, said Voss", the subject follows. In "Voss, a senator, said Brandt lied", it does not."""
        text = self._text
        if verb + 1 != cue.start() or cue[0] in _WITH_LISTENER or _ADJUNCT.match(text, cue.end()):
            return False
        if text[verb - 1] != "," or text.endswith("\0,", start, verb):
            return text[verb - 1] != "\0" or text[start] == "\0" or self._reading.text[verb - 2] in ",?!"
        following = self._mentions(cue.end(), min(end, cue.end() + 90))
        is_closed = following and re.match(r"[,.]| of | at ", text[following[0].end : following[0].end + 4])
        return (
            bool(is_closed)
            and not re.search(r"\b(?:that|he|she|is|was|has|had|would|will)\b", text[cue.end() : following[0].start])
            and cue[0] in ("said", "says", "wrote", "writes", "notes", "noted", "added")
        )

    def _source_after(self, left: int, start: int, end: int) -> tuple[Source, int, int] | None:
        text = self._text
        if start >= end:
            return None
        stop = re.compile(r"[;:\0—]| (?:who|that|in|on|during|when|after|about) ").search(text, start, end)
        limit = stop.start() if stop else end
        for each in self._mentions(start, limit):
            lead = text[start : each.start]
            if (
                self._is_free(each)
                and lead.count(",") <= 1
                and not lead.endswith(("by ", "of ", "for ", "to "))
                and ("," not in lead or text.startswith((",", "."), each.end))
            ):
                return Source(each.person, "person"), left, each.end
            break
        comma = text.find(",", start, end)
        source = self._described(start, min(limit, comma if comma >= 0 else end))
        return (source, left, comma if comma >= 0 else limit) if source else None

    def _subject(self, start: int, end: int) -> tuple[Source, int] | None:
        """Return the subject that ends before a verb, and where it begins."""
        text = self._text
        if text.endswith((" who", " which"), start, end):
            end = text.rindex(" ", start, end) - text.endswith((", who", ", which"), start, end)
            last = self._mentions(start, end)[-1:]
            if last and end - last[0].end < 25 and text.startswith((" who", ", who"), end):
                return Source(last[0].person, "person"), end
            return None
        if text.endswith(")", start, end) and (opening := text.rfind(" (", start, end)) > 0:
            end = opening
        if text.endswith((",", "—", "–", "--"), start, end):
            return self._subject_before_aside(start, end)
        left = max((each.end() for each in _CLAUSE.finditer(text, start, end)), default=start)
        left += text.startswith(" ", left)
        last_word = text[max(left, text.rfind(" ", left, end) + 1) : end]
        if last_word.lower() in ("he", "she", "they", "it", "i", "we", "you"):
            left = end - len(last_word)
        elif (last := self._mentions(left, end)[-1:]) and last[0].end == end and not self._is_object(last[0]):
            return Source(last[0].person, "person"), left if last[0].start - left < 60 else last[0].start
        elif conjunction := re.search(r".*(?:^| )and (?=[A-Za-z]+ )", text[left:end]) if end - left > 60 else None:
            left += conjunction.end()
        source = self._described(left, end)
        return (source, left) if source else None

    def _subject_before_aside(self, start: int, end: int) -> tuple[Source, int] | None:
        """As in "On Monday, Sen. Maren Voss, D-Ohio, who leads the committee, said"."""
        text = self._text
        quote = max(text.rfind("\0 ", start, end), -1)
        if quote >= 0 and self._reading.text[quote - 1] in ",?!" and text[start] == "\0":
            start = quote + 2
        start = max(start, text.rfind("; ", start, end) + 2)
        pieces = [each.span() for each in re.compile(r"[^,—–\s][^,—–]*").finditer(text, start, end)]
        for place, (left, right) in enumerate(pieces):
            if _NOT_A_SUBJECT.match(text, left) and place < len(pieces) - 2:
                continue
            people = [each for each in self._mentions(left, right) if self._is_free(each) and not self._is_object(each)]
            if people:
                return Source(people[-1 if people[-1].end >= right - 1 else 0].person, "person"), left
            for following in self._mentions(*pieces[place + 1])[-1:] if place + 1 < len(pieces) else ():
                if following.end == pieces[place + 1][1] and not self._is_object(following):
                    return Source(following.person, "person"), left
            if source := self._described(left, right):
                return source, left
        return None

    def _subject_of_sentence(self, start: int, end: int) -> Source | None:
        text = self._text
        if _NOT_A_SUBJECT.match(text, start) and (comma := text.find(", ", start, end)) >= 0:
            start = comma + 2
        person = self._first_person(start, end)
        pronoun = re.compile(r"\b(?:[Hh]e|[Ss]he)\b").search(text, start, min(end, start + 25))
        if pronoun and not self._mentions(start, pronoun.start()):
            return self._described(*pronoun.span())
        if role := _ROLES.match(text, start, end):
            return self._described(*role.span())
        return person

    def _described(self, start: int, end: int) -> Source | None:
        """Return whom a noun phrase means."""
        text = self._text
        people = self._mentions(start, end)
        cut = _END_OF_HEAD.search(text, people[0].end if people and people[0].start - start < 3 else start, end)
        stop = cut.start() if cut else end
        head = text[start:stop].strip()
        if not head or head.lower() in ("i", "we", "you") or (head.islower() and head.endswith("ing")):
            return None
        if gender := _PRONOUNS.get(head.lower()):
            return self._meant_by_pronoun(head, gender)
        for each in reversed(self._mentions(start, stop)):
            if self._is_free(each):
                return Source(each.person, "person")
        if _ROLES.fullmatch(head):
            return self._meant_by_role(head)
        noun = head.rpartition(" ")[2]
        if _NAMELESS.fullmatch(noun) and not (noun[0].isupper() and noun.endswith(("ans", "ats"))):
            return Source(head, "nameless")
        if (
            noun[0].isupper()
            and text.startswith((" of ", " for "), stop)
            and (more := re.compile(r" \w+(?: the)?(?: [A-Z][\w.’'-]*\w)+").match(text, stop, end))
        ):
            head += more[0]
        words = head.removeprefix("The ").removeprefix("the ").split()
        is_named = (
            any(word[0].isupper() for word in words[1:])
            or (words[0][0].isupper() and kind_of(words[0]) not in "CX")
            or (words[0].isupper() and len(words[0]) > 1)
        )
        return Source(" ".join(words), "organisation") if is_named else Source(head, "other")

    def _meant_by_pronoun(self, pronoun: str, gender: str) -> Source:
        for source in reversed(self._in_mind[-4:]):
            if source.kind == "person" and self._genders.get(source.name) in (None, gender):
                return source
            if source.kind == "nameless" and not source.name.endswith(("s", "people")):
                return source
        return Source(pronoun, "other")

    def _meant_by_role(self, role: str) -> Source:
        people = [each for each in reversed(self._in_mind) if each.kind == "person"]
        start = role.rpartition(" ")[2][:3].lower()
        holders = [person for person, title in self._titles.items() if title.startswith(start)]
        if start == "pre":
            return Source(holders[0], "person") if holders else Source(role, "other")
        return next((each for each in people if each.name in holders), people[0] if people else Source(role, "other"))

    def _remember(self, source: Source) -> None:
        if source.kind in ("person", "nameless") and source not in self._in_mind[-1:]:
            self._in_mind.append(source)

    def _first_person(self, start: int, end: int) -> Source | None:
        """Return the first person in a sentence who may be its subject."""
        people = (each for each in self._mentions(start, end) if self._is_free(each) and not self._is_object(each))
        return next((Source(each.person, "person") for each in people), None)

    def _mentions(self, start: int, end: int) -> Sequence[Mention]:
        return self._named[bisect_right(self._ends, start) : bisect_left(self._ends, end + 1)]

    def _is_free(self, mention: Mention) -> bool:
        return not _POSSESSIVE.match(self._text, mention.end)

    def _is_object(self, mention: Mention) -> bool:
        return self._text.endswith(_OBJECT_OF, 0, mention.start)
