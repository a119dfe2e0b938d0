"""Finds where a text names one of the outlets. Every outlet is masked in every article, so a mask points to none."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator
from typing import NamedTuple, TypeVar

from triptych.config.outlets import Outlet, Outlets, bundled_outlets
from triptych.tasks.text.names import FULL_NAME, titled_surnames
from triptych.tasks.text.words import TOKEN

T = TypeVar("T")

# Labels that many sites stand under, as in guardian.co.uk and abcnews.go.com.
_GENERIC_LABELS = {"co", "com", "org", "net", "ac", "gov", "go"}

_AS_A_MEDIUM = re.compile(r"\b(?:told|tells?|telling|on|with|according to) \Z", re.IGNORECASE)
_STAFF = re.compile(rf" ({FULL_NAME})")
_SHOW = re.compile(r"(?: (?:show|program|podcast),?)? [“\"]([A-Z][^“”\"\n]{0,60}?)[.,]?[”\"]")
_SHOW_OF_STAFF = re.compile(rf" {FULL_NAME} on [“\"]([A-Z][^“”\"\n]{{0,60}}?)[.,]?[”\"]")
_CREDIT = re.compile(
    r"^[^\n“”\"]{0,200} contributed "
    r"(?:(?:reporting|research)(?:\.| from )|to this (?:report|story|article)\b).{0,200}$"
    rf"|^{FULL_NAME} is an? [^\n]{{0,60}}(?i:reporter|correspondent|editor|producer|writer)\b[^\n]{{0,200}}"
    r"\b(?:Follow|reached|Twitter)\b[^\n]{0,120}$",
    re.MULTILINE,
)


class Mask(NamedTuple):
    start: int
    end: int
    shown: str


class Masker:
    """Hides outlets' names, shows, staff and credit lines."""

    def __init__(self, outlets: Outlets, hosts: Collection[str] = (), story: str = "") -> None:
        """Takes all the study's outlets, the hosts of the story's articles, and all the text of the story to be masked.

        The story tells which people it is about. They stay, even if they work for an outlet or share its name.
        """
        other_domains = _domains(hosts) - _domains([domain for outlet in outlets for domain in outlet.domains])
        self._patterns = [_pattern_of(_forms_of_outlet(outlet)) for outlet in outlets]
        self._patterns += [_pattern_of(_forms_of_host(domain)) for domain in sorted(other_domains)]
        story = _with_plain_spaces(story)
        self._surnames = titled_surnames(story)
        for name in reversed(self._names_in(story)):
            staff = _STAFF.match(story, name.end()) if name["possessive"] else None
            story = f"{story[: name.start()]} {story[(staff or name).end() :]}"
        self._story_words = set(TOKEN.findall(story.lower()))

    def find(self, text: str) -> list[Mask]:
        """Returns what to mask in a text, in order and without overlaps."""
        text = _with_plain_spaces(text)
        credits = [Mask(*line.span(), "[credit]") for line in _CREDIT.finditer(text)]
        return _without_overlaps([*credits, *self._outlets_in(text)], lambda mask: (mask.start, mask.end))

    def hide(self, text: str) -> str:
        """Returns the text with its masks in place."""
        for start, end, shown in reversed(self.find(text)):
            text = text[:start] + shown + text[end:]
        return text

    def _names_in(self, text: str) -> list[re.Match[str]]:
        """Where names of two outlets overlap, the longer counts, or “[outlet] Herald” would tell which is meant."""
        found = (name for pattern in self._patterns for name in pattern.finditer(text))
        return _without_overlaps(found, lambda name: name.span())

    def _outlets_in(self, text: str) -> Iterator[Mask]:
        for name in self._names_in(text):
            if self._is_a_person(name):
                continue
            yield Mask(*name.span(), "[outlet]’s" if name["possessive"] else "[outlet]")
            # A show or a reporter after the mask would tell which outlet is behind it.
            show = _SHOW.match(text, name.end()) or _SHOW_OF_STAFF.match(text, name.end())
            if show and (name["possessive"] or not show[0].startswith((" “", ' "'))):
                yield Mask(*show.span(1), "[show]")
            staff = _STAFF.match(text, name.end()) if name["possessive"] else None
            if staff and staff[1].split()[-1].lower() not in self._story_words:
                yield Mask(*staff.span(1), "[name]")

    def _is_a_person(self, name: re.Match[str]) -> bool:
        """In a story on “President Ana Fox”, “Fox said” is she, while “told Fox” may still be the channel."""
        if name["name"] not in self._surnames:
            return False
        before = name.string[max(0, name.start() - 20) : name.start()]
        return not (_AS_A_MEDIUM.search(before) or (name["possessive"] and _STAFF.match(name.string, name.end())))


def _without_overlaps(found: Iterable[T], span_of: Callable[[T], tuple[int, int]]) -> list[T]:
    """Of two that overlap, the one that starts first stays, and then the longer."""
    kept, reached = [], 0
    for each in sorted(found, key=lambda each: (span_of(each)[0], -span_of(each)[1])):
        start, end = span_of(each)
        if reached <= start:
            kept.append(each)
            reached = end
    return kept


def _with_plain_spaces(text: str) -> str:
    return re.sub(r"[^\S\n]", " ", text)


def _pattern_of(forms: list[str]) -> re.Pattern[str]:
    # “The” and the form of the possessive would each tell one outlet from another.
    possessive = r"['’][sS]\b|(?<=[sS])['’](?= [“‘\"']?\w)"
    return re.compile(rf"(?<!\w)(?P<name>(?:(?i:the) +)?(?:{'|'.join(forms)}))(?P<possessive>{possessive})?(?!\w)")


def _forms_of_outlet(outlet: Outlet) -> list[str]:
    """Patterns for all that an outlet is called. Short forms are guessed from its names only if none are listed.

    A list knows better: a guess from “The Hill” would mask Capitol Hill too.
    """
    domains, listed = _known_for(_domains(outlet.domains))
    listed = list(dict.fromkeys([*outlet.self_references, *listed]))
    names = sorted(filter(str.strip, {outlet.name, *outlet.other_names}), key=lambda name: (-len(name), name))
    forms = [*map(_address, domains), *listed]
    for name in names:
        if not listed or " " in _without_the(name):
            forms.append(_in_any_case(name))
        elif not any(re.fullmatch(pattern, name) for pattern in listed):
            forms.append(_spelled(name))
    forms += [] if listed else _short_forms(outlet.name, outlet.key)
    forms += [outlet.key.upper()] if len(outlet.key) > 2 or not names else []
    return forms + [form for domain in domains for form in _forms_of_domain(domain)]


def _forms_of_host(domain: str) -> list[str]:
    """Patterns for a site that an article came from and that is no outlet's own."""
    domains, listed = _known_for({domain})
    return [*map(_address, domains), *listed, *(form for each in domains for form in _forms_of_domain(each))]


def _known_for(domains: set[str]) -> tuple[list[str], list[str]]:
    """Return the domains and self-references of the bundled outlets that have one of these domains."""
    known = [outlet for outlet in bundled_outlets() if domains & _domains(outlet.domains)]
    all_domains = domains.union(*(_domains(outlet.domains) for outlet in known))
    return sorted(all_domains), [name for outlet in known for name in outlet.self_references]


def _domains(hosts: Collection[str]) -> set[str]:
    named = (host.lower().split(".") for host in hosts if re.search(r"\.[^\W\d][\w-]*$", host))
    return {".".join(labels[-3:] if labels[-2] in _GENERIC_LABELS else labels[-2:]) for labels in named}


def _address(domain: str) -> str:
    """With its path or mailbox, whose shape is the outlet's own too."""
    return rf"(?i:(?:https?://|[\w.+-]{{1,64}}@)?(?:[\w-]{{1,63}}\.){{0,4}}{re.escape(domain)}(?:/\S*[\w/])?)"


def _spelled(name: str) -> str:
    return " ?".join(re.escape(word).replace("'", "['’]") for word in name.split())


def _in_any_case(name: str) -> str:
    """A name of one word needs its capital, since “a clean slate” is not Slate."""
    bare = _without_the(name)
    return f"(?i:{_spelled(bare)})" if " " in bare else f"(?![a-z])(?i:{_spelled(bare)})"


def _short_forms(name: str, key: str) -> list[str]:
    """Of “The Wall Street Journal”: “the Journal” and “WSJ”. Two initials count only if they are the key, as “AP”."""
    words = _without_the(name).split()
    initials = "".join(word[0] for word in words).upper()
    forms = [f"(?i:the) {re.escape(words[-1])}"] if len(words) > 1 else []
    return [*forms, re.escape(initials)] if len(words) > 2 or initials == key.upper() else forms


def _without_the(name: str) -> str:
    return re.sub(r"(?i)^the\s+", "", name.strip())


def _forms_of_domain(domain: str) -> list[str]:
    """Of “slate.com”: “Slate” and “@slatepolitics”. A stem as short as “ap” is inside too many other handles."""
    label = domain.partition(".")[0]
    stem = f"(?i:{re.escape(label)})"
    handle = rf"[@#]\w{{0,30}}{stem}\w*" if len(label) > 2 else rf"[@#]{stem}(?![a-z])\w*"
    return [handle, f"(?![a-z]){stem}"]
