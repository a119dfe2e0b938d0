"""Finds where a text names one of the outlets. Every outlet is masked in every article, so a mask points to none."""

import re
import tomllib
from collections.abc import Collection, Iterator, Mapping
from importlib.resources import files
from typing import NamedTuple

_BUNDLED = tomllib.loads((files("triptych.tasks.annotation") / "outlet_names.toml").read_text(encoding="utf-8"))
_GENERIC_LABELS = {"co", "com", "org", "net", "ac", "gov"}

_NAME = r"[A-Z][\w’'-]+(?: [A-Z]\.)?(?: [A-Z][\w’'-]*\w){1,2}"
_TITLED = re.compile(
    r"\b(?:(?:Mr|Ms|Mrs|Dr|Sen|Rep|Gov)\.|President|Senator|Governor|Secretary|Judge)(?: [A-Z]\w+)? ([A-Z]\w+)"
    r"\b(?! [A-Z])"
)
_AS_A_MEDIUM = re.compile(r"\b(?:told|tells?|telling|on|with|according to) \Z", re.IGNORECASE)
_STAFF = re.compile(rf" ({_NAME})")
_SHOW = re.compile(r"(?: (?:show|program|podcast),?)? [“\"]([A-Z][^“”\"\n]{0,60}?)[.,]?[”\"]")
_SHOW_OF_STAFF = re.compile(rf" {_NAME} on [“\"]([A-Z][^“”\"\n]{{0,60}}?)[.,]?[”\"]")
_CREDIT = re.compile(
    r"^[^\n“”\"]{0,200} contributed "
    r"(?:(?:reporting|research)(?:\.| from )|to this (?:report|story|article)\b).{0,200}$"
    rf"|^{_NAME} is an? [^\n]{{0,60}}(?i:reporter|correspondent|editor|producer|writer)\b[^\n]{{0,200}}"
    r"\b(?:Follow|reached|Twitter)\b[^\n]{0,120}$",
    re.MULTILINE,
)


class Mask(NamedTuple):
    start: int
    end: int
    shown: str


class Masker:
    def __init__(self, outlets: Mapping[str, str], hosts: Collection[str] = (), story: str = "") -> None:
        """Takes the outlets' names by key, any of their domains or hosts, and all the text of the story to be masked.

        The story tells which people it is about. They stay, even if they work for an outlet or share its name.
        """
        self._names = _pattern_of_names(outlets, hosts)
        story = _with_plain_spaces(story)
        self._surnames = set(_TITLED.findall(story))
        without_staff = re.sub(rf"(?:{self._names.pattern})(?(possessive) {_NAME})", " ", story)
        self._story_words = set(re.findall(r"[\w’'-]+", without_staff.lower()))

    def find(self, text: str) -> list[Mask]:
        """Returns what to mask in a text, in order and without overlaps."""
        text = _with_plain_spaces(text)
        credits = [Mask(*line.span(), "[credit]") for line in _CREDIT.finditer(text)]
        masks: list[Mask] = []
        for mask in sorted([*credits, *self._outlets_in(text)], key=lambda mask: (mask.start, -mask.end)):
            if not masks or masks[-1].end <= mask.start:
                masks.append(mask)
        return masks

    def hide(self, text: str) -> str:
        """Returns the text with its masks in place."""
        for start, end, shown in reversed(self.find(text)):
            text = text[:start] + shown + text[end:]
        return text

    def _outlets_in(self, text: str) -> Iterator[Mask]:
        for name in self._names.finditer(text):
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


def _with_plain_spaces(text: str) -> str:
    return re.sub(r"[^\S\n]", " ", text)


def _pattern_of_names(outlets: Mapping[str, str], hosts: Collection[str]) -> re.Pattern[str]:
    domains = {_domain(host) for host in hosts if re.search(r"\.[^\W\d][\w-]*$", host)}
    names = []
    for key, table in _BUNDLED.items():
        if key in outlets or domains.intersection(table["domains"]):
            domains.update(table["domains"])
            names += table["names"]
    patterns = [*map(_address, sorted(domains)), *names]
    patterns += [form for key, name in outlets.items() for form in _forms_of(name, key)]
    patterns += [form for domain in sorted(domains) for form in _forms_of_domain(domain)]
    # “The” and the form of the possessive would each tell one outlet from another.
    possessive = r"['’][sS]\b|(?<=[sS])['’](?= [“‘\"']?\w)"
    any_name = "|".join(patterns) or "(?!)"
    return re.compile(rf"(?<!\w)(?P<name>(?:(?i:the) +)?(?:{any_name}))(?P<possessive>{possessive})?(?!\w)")


def _domain(host: str) -> str:
    labels = host.lower().split(".")
    return ".".join(labels[-3:] if labels[-2] in _GENERIC_LABELS else labels[-2:])


def _address(domain: str) -> str:
    """With its path or mailbox, whose shape is the outlet's own too."""
    return rf"(?i:(?:https?://|[\w.+-]{{1,64}}@)?(?:[\w-]{{1,63}}\.){{0,4}}{re.escape(domain)}(?:/\S*[\w/])?)"


def _forms_of(name: str, key: str) -> list[str]:
    """Of “The Wall Street Journal”: itself, “WSJ” and “the Journal”."""
    words = re.sub(r"(?i)^the\s+", "", name).split()
    if not words:
        return [key.upper()]
    whole = " ?".join(re.escape(word).replace("'", "['’]") for word in words)
    forms = [f"(?![a-z])(?i:{whole})" if len(words) == 1 else f"(?i:{whole})"]
    if len(words) > 1:
        forms.append(f"(?i:the) {re.escape(words[-1])}")
    if len(words) > 2:
        forms.append(re.escape("".join(word[0] for word in words).upper()))
    return [*forms, key.upper()] if len(key) > 2 else forms


def _forms_of_domain(domain: str) -> list[str]:
    """Of “slate.com”: “Slate” and “@slatepolitics”, but not “a clean slate”."""
    stem = re.escape(domain.partition(".")[0])
    return [rf"[@#]\w{{0,30}}(?i:{stem})\w*", f"(?![a-z])(?i:{stem})"]
