"""Finds the passages that an article gives to a source, quoted or paraphrased.

A verb of speech is found first, then its subject, and then what is said: after the verb, or before the subject. The
patterns read the article's own voice, in which a NUL stands for each quoted character.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from triptych.tasks.comparison.cited_sources import PRONOUN, ROLE, CitedSource, CitedSources, any_of, person_source
from triptych.tasks.comparison.reading import Reading, read
from triptych.tasks.text.mentions import Mention, mentions

LEAST_CHARACTERS = 12
"""A shorter passage is a stray word or two."""
MOST_VERBS = 8
"""Of one sentence. Each is read against the whole sentence, so an endless one needs a limit."""

_FINITE = """said says say told tells wrote writes added adds asked asks argued argues argue noted tweeted tweets warned
    warns explained explains declared declares insisted insists acknowledged acknowledges claimed replied responded
    stated suggested suggests announced admitted admits conceded concedes contended contends asserted asserts recalled
    recalls predicted predicts promised vowed vows pledged urged urges accused accuses denied denies complained
    testified confirmed concluded maintained stressed emphasized joked quipped alleged indicated cautioned observed
    remarked described describes reported reiterated boasted lamented criticized praised blamed demanded countered
    called"""
# These are speech only beside a quotation or before "that", since they are also nouns or plain deeds.
_DOUBTFUL = """notes claims reports states calls continued continues posted shouted yelled read reads offered answered
    put pressed retorted charged exclaimed proclaimed commented mused fumed snapped interjected repeated began agreed
    advised opined wondered speculated recounted thundered chanted"""
_PARTICIPLES = """saying telling writing adding asking arguing noting tweeting warning explaining declaring insisting
    claiming suggesting calling accusing describing acknowledging vowing promising urging"""
_KINDS = {"finite": _FINITE, "doubtful": _DOUBTFUL, "participle": _PARTICIPLES, "according": "according According"}
_CUES = {word: kind for kind, words in _KINDS.items() for word in words.split()}
_WITH_LISTENER = ("told", "tells", "telling")
_OFTEN_INVERTED = ("said", "says", "wrote", "writes", "notes", "noted", "added")
_WORD = re.compile(r"[^ ,.:;]+")

_DAY = r"(?:(?:on|late|early|earlier|last|this) )*(?:[A-Z]\w+day|week|month|year)"
_DAY += r"(?: (?:morning|afternoon|evening|night))?"
_HELPER = any_of(r"""has have had also soon already then later once now even first often long again himself herself all
    both will would did is are been never still just earlier (?:went|goes)\son\sto
    (?!family|rally|ally|July|daily)[a-z]{3,}ly""")
_BEFORE_VERB = re.compile(rf"(?: (?:{_HELPER}|{_DAY}))* \Z")
_NO_SPEECH = re.compile(
    r"\b"
    + any_of(r"""was were be being [Ww]hen [Ii]f not to the a an [Tt]hat\sis so- \w+n['’]t could might should cannot
        final of on for his their its \w+['’]s""")
    + r" ?\Z"
)
_CLAUSE = re.compile(
    r"[\0;:(]|—|--| [–-] |, |\.\) |\b"
    + any_of("""but But And Yet that [Ww]hen [Ww]hile [Aa]fter because [Aa]lthough [Tt]hough [Aa]s what where which
        [Bb]efore [Ii]f how""")
    + " "
)
_NOT_A_SUBJECT = re.compile(
    "(?:(?i:"
    + any_of("in on at during after before for with as when while although though if despite")
    + ")|"
    + any_of(r"""Asked Pressed However Meanwhile Still Instead Earlier Later Last Now Then Also Indeed Since By To Like
        Under Over From Among Unlike Because Once So Yes Today Yesterday [A-Z]\w+(?:ing|ly|day)""")
    + r")\b"
)
_ADJUNCT = re.compile(
    r" ?(?:[.,;)—–]|\Z|"
    + any_of("""in on at during of about after before by via from with to through when while as over last this earlier
        recently yesterday today later""")
    + rf"\b|{_DAY})"
)
_START_OF_CONTENT = re.compile(r"(?:[^\0,]{0,90}?\bthat,? |[^\0]{0,90}?[,:] (?=\0))")
_LISTENER = re.compile(r" (?:reporters|him|her|them|me|us|(?:the )?(?:[A-Z][\w.’'-]* )*[A-Z][\w.’'-]*)")
_ONLY_A_DAY = re.compile(rf" {_DAY}\b(?!['’])")
_BETWEEN_CLAUSES = re.compile(r"(?:[,;—]|\b(?:but|and|while|though|although)) ?\Z")
_NEW_CLAUSE = re.compile(r", (?:\w+ing|who|according)\b")
_IN_A_CLAUSE = re.compile(r"\b(?:that|he|she|is|was|has|had|would|will)\b")
_OWN_CLAUSE = re.compile("(?:at which time|when|while|but|though|although) ")
_END_OF_NAME = re.compile(r"[,.]| of | at ")
_END_OF_SOURCE = re.compile(r"[;:\0—]| (?:who|that|in|on|during|when|after|about) ")
_BETWEEN_COMMAS = re.compile(r"[^,—–\s][^,—–]*")
_LAST_CONJUNCTION = re.compile(r".*(?:^| )and (?=[A-Za-z]+ )")
# "“Why?” Voss asked" is one sentence, although a capital follows the question mark.
_AFTER_EXCLAMATION = re.compile(
    r"""(?:[!?][”"]|(?<=[!?])'') (?:[A-Z][\w.]* ){1,4}""" + any_of(f"{_FINITE} {_DOUBTFUL}") + "(?:[.,]| to | at )"
)


class Attribution(NamedTuple):
    """The offsets of a quoted or paraphrased passage, and its source."""

    start: int
    end: int
    source: CitedSource


class _Speaker(NamedTuple):
    source: CitedSource
    left: int
    """Where the source and its verb begin."""
    right: int


def attributions_in(text: str) -> list[Attribution]:
    """Return each passage of a plain text with its source. A person has the fullest name that the text gives."""
    return list(attributions(read(text), mentions(text)))


def attributions(reading: Reading, named: Sequence[Mention]) -> Iterator[Attribution]:
    """Yield each passage with its source, in order. `named` are the mentions of people in the text."""
    return _AttributionFinder(reading, named).attributions()


class _AttributionFinder:
    """Finds the attributions of one article, reading it from the top."""

    def __init__(self, reading: Reading, named: Sequence[Mention]) -> None:
        self._reading, self._text = reading, reading.own_voice.replace("\xa0", " ")
        self._sources = CitedSources(self._text, named)

    def attributions(self) -> Iterator[Attribution]:
        text, speaker = self._text, None
        for start, end in self._sentences():
            self._sources.enter(start, end)
            found = self._cued(start, end)
            # A quotation that stands alone goes on with the last speaker, unless it is a heading.
            if not found and speaker and text[start] == "\0" == text[end - 1] and self._is_sentence(start, end):
                found = [Attribution(start, end, speaker)]
            yield from (each for each in found if each.end - each.start >= LEAST_CHARACTERS)
            introduces = text.endswith(":", start, end)
            if found:
                speaker = found[-1].source
            elif subject := self._sources.first_person(start, end):
                speaker = subject if introduces or "\0" not in text[start:end] else None
                self._sources.remember(subject)
            elif not introduces:
                speaker = None

    def _sentences(self) -> Iterator[tuple[int, int]]:
        """Yield the sentences, with those that one quotation spans as one."""
        first = None
        for start, end in (span for span in self._reading.sentences if span[0] < span[1]):
            first = start if first is None else first
            if not self._text.startswith("\0", end) and not _AFTER_EXCLAMATION.match(self._reading.text, end - 2):
                yield first, end
                first = None

    def _is_sentence(self, start: int, end: int) -> bool:
        return self._reading.text[start:end].rstrip("”\"'’) ").endswith((".", "!", "?", "…", ","))

    def _cued(self, start: int, end: int) -> list[Attribution]:
        """Return the passages of one sentence. Speech that is reported within other speech stays part of it."""
        text, said, reached = self._text, list[Attribution](), start
        if _CUES.keys().isdisjoint(_WORD.findall(text, start, end)):
            return said
        for cue in islice((word for word in _WORD.finditer(text, start, end) if word[0] in _CUES), MOST_VERBS):
            if not (speaker := self._speaker(cue, start, end, said[-1].source if said else None)):
                continue
            source, left, right = speaker
            if said and said[-1].end > left:
                if source == said[-1].source or left - said[-1].start < 2 * LEAST_CHARACTERS:
                    continue
                if "\0" not in text[left - 2 : end] and self._is_trailing(cue, speaker, start, end):
                    said, reached = [], start
                elif joint := _BETWEEN_CLAUSES.search(text, max(start, left - 12), left):
                    said[-1], reached = self._passage(said[-1].start, joint.start(), said[-1].source), left
                else:
                    continue
            said += [self._passage(*span, source) for span in self._contents(cue, speaker, reached, end)]
            reached = max(reached, right)
            self._sources.remember(source)
        return said

    def _is_trailing(self, cue: re.Match[str], speaker: _Speaker, start: int, end: int) -> bool:
        """Tell whether a source and its verb follow what is said, as in "It will fail, Voss said on Monday"."""
        text, left, kind = self._text, speaker.left, _CUES[cue[0]]
        if left - start < LEAST_CHARACTERS or not text.endswith((", ", "\0 ", "\0", "— ", "—"), start, left):
            return False
        if kind in ("according", "participle"):
            return kind == "according"
        if text.endswith(("\0 ", "\0"), start, left):
            return True
        rest = text[speaker.right : end]
        if len(rest) < 3 or rest[0] == ",":
            return "\0" not in rest[:3] or not _NOT_A_SUBJECT.match(text, start)
        is_adjunct = cue[0] in _WITH_LISTENER or _ADJUNCT.match(rest)
        is_short = len(rest) < 45 or not _NOT_A_SUBJECT.match(text, start)
        return bool(is_adjunct) and is_short and " that " not in rest and not rest.endswith("\0")

    def _contents(self, cue: re.Match[str], speaker: _Speaker, start: int, end: int) -> Iterator[tuple[int, int]]:
        """Yield where the speech stands, around a source and its verb."""
        text, (_, left, right) = self._text, speaker
        if self._is_trailing(cue, speaker, start, end):
            yield start, left
            interrupts = text.startswith(", ", right) and left < cue.start() and text[left - 2] != "\0"
            if (quote := text.find("\0", right, end)) >= 0 and text.endswith((", ", ": ", ". "), right, quote):
                yield quote, end
            elif interrupts and not _NEW_CLAUSE.match(text, right):
                yield right, end
            return
        if cue[0] in _WITH_LISTENER or _ADJUNCT.match(text, right):
            if lead := _START_OF_CONTENT.match(text, right, end):
                right = lead.end() - len("that ") * lead[0].endswith("that ")
            elif cue[0] in _WITH_LISTENER and (listener := _LISTENER.match(text, right, end)):
                right = listener.end()
            elif day := _ONLY_A_DAY.match(text, right, end):
                right = day.end()
        yield right, end

    def _passage(self, start: int, end: int, source: CitedSource) -> Attribution:
        words = self._text[start:end]
        return Attribution(end - len(words.lstrip(" ,:;—")), start + len(words.rstrip(" ,;—")), source)

    def _speaker(self, cue: re.Match[str], start: int, end: int, earlier: CitedSource | None) -> _Speaker | None:
        """Return who speaks with this verb. `earlier` has spoken before in the sentence."""
        text, kind = self._text, _CUES[cue[0]]
        if kind == "according":
            return self._speaker_after(cue.start(), cue.end() + len(" to "), end)
        before = _BEFORE_VERB.search(text, max(start, cue.start() - 50), cue.start())
        verb = before.start() if before else cue.start()
        if kind == "participle":
            if not text.endswith((",", " by", "\0", " and", " before", " as", " while"), start, verb):
                return None
            source = earlier or self._subject_of_sentence(start, verb)
            return _Speaker(source, verb, cue.end()) if source else None
        is_passive = text.startswith(" by ", cue.end()) or text.endswith(("is ", "are ", "been "), start, cue.start())
        if is_passive or _NO_SPEECH.search(text, max(start, verb - 12), verb):
            return None
        if text.endswith(("\0", ",", " as", "As", "—"), start, verb) and self._is_inverted(cue, start, verb, end):
            return self._speaker_after(cue.start(), cue.end() + 1, end)
        if text.endswith((" and", " but"), start, verb):
            source, left = earlier or self._subject_of_sentence(start, verb), verb
        else:
            source, left = self._subject(start, verb)
        return _Speaker(source, left, cue.end()) if source and self._is_speech(cue, start, left, end) else None

    def _is_speech(self, cue: re.Match[str], start: int, left: int, end: int) -> bool:
        text, after = self._text, cue.end()
        if cue[0] == "called":
            return "\0" in text[after:end] or text.startswith((" for", " on"), after)
        is_by_quotation = text.endswith("\0 ", start, left) or "\0" in text[after : after + 3]
        return _CUES[cue[0]] != "doubtful" or is_by_quotation or text.startswith(" that ", after)

    def _is_inverted(self, cue: re.Match[str], start: int, verb: int, end: int) -> bool:
        """In "It will fail, said Voss", the subject follows. In "Voss, a senator, said Brandt lied", it does not."""
        text = self._text
        if verb + 1 != cue.start() or cue[0] in _WITH_LISTENER or _ADJUNCT.match(text, cue.end()):
            return False
        if text[verb - 1] != "," or text.endswith("\0,", start, verb):
            return text[verb - 1] != "\0" or text[start] == "\0" or self._reading.text[verb - 2] in ",?!"
        following = self._sources.mentions(cue.end(), min(end, cue.end() + 90))
        if cue[0] not in _OFTEN_INVERTED or not following or not _END_OF_NAME.match(text, following[0].end):
            return False
        return not _IN_A_CLAUSE.search(text, cue.end(), following[0].start)

    def _speaker_after(self, left: int, start: int, end: int) -> _Speaker | None:
        """As in "said the committee's chairman, Ivo Brandt" and "according to two officials"."""
        text = self._text
        if start >= end:
            return None
        stop = _END_OF_SOURCE.search(text, start, end)
        limit = stop.start() if stop else end
        for first in self._sources.mentions(start, limit)[:1]:
            commas = text.count(",", start, first.start)
            is_head = not commas or (commas == 1 and text.startswith((",", "."), first.end))
            is_object = text.endswith(("by ", "of ", "for ", "to "), start, first.start)
            if is_head and not is_object and not self._sources.is_owner(first):
                return _Speaker(person_source(first), left, first.end)
        comma = text.find(",", start, end)
        source = self._sources.meant_by(start, min(limit, comma if comma >= 0 else end))
        return _Speaker(source, left, comma if comma >= 0 else limit) if source else None

    def _subject(self, start: int, end: int) -> tuple[CitedSource | None, int]:
        """Return the subject that ends before a verb, and where it begins."""
        text, sources = self._text, self._sources
        if text.endswith(" which", start, end):
            return None, end
        if text.endswith(" who", start, end):
            end -= len(", who" if text.endswith(", who", start, end) else " who")
            last = sources.mentions(start, end)[-1:]
            return person_source(last[0]) if last and end - last[0].end < 25 else None, end
        if text.endswith(")", start, end) and (opening := text.rfind(" (", start, end)) > 0:
            end = opening
        if text.endswith((",", "—", "–", "--"), start, end):
            return self._subject_before_aside(start, end)
        left = max((each.end() for each in _CLAUSE.finditer(text, start, end)), default=start)
        left += text.startswith(" ", left)
        last_word = text[max(left, text.rfind(" ", left, end) + 1) : end]
        if last_word.lower() in ("he", "she", "they", "it", "i", "we", "you"):
            left = end - len(last_word)
        elif (last := sources.mentions(left, end)[-1:]) and last[0].end == end and sources.may_be_subject(last[0]):
            return person_source(last[0]), left if last[0].start - left < 60 else last[0].start
        elif end - left > 60 and (conjunction := _LAST_CONJUNCTION.match(text[left:end])):
            left += conjunction.end()
        return sources.meant_by(left, end), left

    def _subject_before_aside(self, start: int, end: int) -> tuple[CitedSource | None, int]:
        """As in "On Monday, Sen. Maren Voss, D-Ohio, who leads the committee, said"."""
        text, sources = self._text, self._sources
        quote = text.rfind("\0 ", start, end)
        if quote >= 0 and self._reading.text[quote - 1] in ",?!" and text[start] == "\0":
            start = quote + 2
        start = max(start, text.rfind("; ", start, end) + 2)
        pieces = [each.span() for each in _BETWEEN_COMMAS.finditer(text, start, end)]
        # "..., when the agency's director, Ivo Brandt, said"
        if len(pieces) > 2 and _OWN_CLAUSE.match(text, pieces[-2][0]):
            pieces = pieces[-2:]
        for place, (left, right) in enumerate(pieces):
            if _NOT_A_SUBJECT.match(text, left) and place < len(pieces) - 2:
                continue
            if people := list(filter(sources.may_be_subject, sources.mentions(left, right))):
                return person_source(people[-1 if people[-1].end >= right - 1 else 0]), left
            for aside in pieces[place + 1 : place + 2]:
                for each in filter(sources.may_be_subject, sources.mentions(*aside)):
                    if each.end == aside[1] or (each.start == aside[0] and _END_OF_NAME.match(text, each.end)):
                        return person_source(each), left
            if source := sources.meant_by(left, right):
                return source, left
        return None, end

    def _subject_of_sentence(self, start: int, end: int) -> CitedSource | None:
        text, sources = self._text, self._sources
        if _NOT_A_SUBJECT.match(text, start) and (comma := text.find(", ", start, end)) >= 0:
            start = comma + 2
        pronoun = PRONOUN.search(text, start, min(end, start + 25))
        if pronoun and not sources.mentions(start, pronoun.start()):
            return sources.meant_by(*pronoun.span())
        if role := ROLE.match(text, start, end):
            return sources.meant_by(*role.span())
        return sources.first_person(start, end)
