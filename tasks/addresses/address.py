"""Reads all that an address tells of its page, before a request is spent on it."""

import re
from calendar import monthrange
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from typing import Literal

from triptych.config.address_rules import COMMON_DATED_FORMS, MONTH_NAMES, AddressRules, dated_pattern
from triptych.config.fingerprint import fingerprint
from triptych.config.outlets import Outlet, Outlets
from triptych.config.run_options import DateRange
from triptych.tasks.addresses.normalising import AddressForm, normalise, split_address
from triptych.tasks.addresses.sections import section_politics

Kind = Literal["article", "editorial", "not_article"]

_FILE = re.compile(r"css|gif|ico|jpe?g|js|json|mp[34]|pdf|png|rss|svg|txt|webp|xml|zip")
_LISTING_OR_MEDIA = re.compile(
    r"[^/]*/(?:(?:tags?|topics?|category|authors?|people|search)(?:/[^/]*)?$"
    r"|(?:videos?|slideshows?|gallery|galleries)/)"
)
_EDITORIAL = re.compile(r"/(?:opinions?|editorials?|op-?eds?|commentary|commentisfree|letters)/")
_FRONT = re.compile(r"[^/]*+(?:(?:/[a-z-]*+)*/(?:[a-z]*|index\.\w+))?")
_FOLDER_NAME = re.compile(r"(?:\d{4}-)?[a-z][a-z_]*(?:-[a-z]+){0,3}")
_AFTER_SLUG = re.compile(r"\d+|index\.html?|story|[\w-]+_(?:story|blog|print|singlepage)(?:_\d+)?\.html")
_UNIX_EPOCH = date(1970, 1, 1)
_UNKNOWN = DateRange()


@dataclass(frozen=True, slots=True)
class Address:
    """An address, as its outlet's rules read it."""

    normalised: str
    """Without scheme, `www.`, default port, fragment, trailing slash or tracking. No outlet's rules change it."""
    story_key: str
    """The same for every host and variant of one article. Equal keys with different days are different articles."""
    kind: Kind
    evidence: str | None
    """In words, what shows an editorial or a page that is not an article."""
    sign: str | None
    """The part of the address that shows that, if one part does."""
    is_front_page: bool
    section: str | None
    day: date | None
    """As written in the address. None where it has no date, or only a month."""
    dates: DateRange
    """The days on which the article can have been published."""
    is_wire: bool
    page_number: int | None
    """Set from the second page of an article on."""
    variant_rank: int
    """The lowest is the best form to fetch: all pages in one, plain, then mobile or print, then a later page."""
    politics: bool | None
    """None where the address leaves it open."""


def article_id(normalised_address: str) -> str:
    """Return the id of the article at a normalised address."""
    return fingerprint(normalised_address)


def article_key(story_key: str, day: date | None) -> str:
    """Return what all the addresses of one article share."""
    return f"{story_key} {day or ''}".strip()


def outlet_of(url: str, outlets: Outlets) -> Outlet | None:
    """Return the outlet whose domain, or a subdomain of it, is the address's host. The longest domain wins."""
    parts = split_address(url)
    host = (parts.hostname or "").rstrip(".") if parts else ""
    while host:
        for outlet in outlets:
            if host in outlet.domains:
                return outlet
        host = host.partition(".")[2]
    return None


def read_address(url: str, outlet: Outlet) -> Address:
    """Return all that an address says by its outlet's rules. Any text can be read."""
    rules = outlet.addresses
    form = normalise(url)
    place = form.place.lower()
    kind, sign, shape = _kind(place, form.query, rules)
    host, folders, slug = _parts(place)
    section = _section(host, folders, outlet) if rules.has_sections else None
    written = _written_dates(place, rules)
    return Address(
        normalised=form.normalised,
        story_key=f"{outlet.key}:{_story(place, form, rules)}",
        kind=kind,
        evidence=f"address has {sign}" if sign is not None else shape and f"address of a {shape}",
        sign=sign,
        is_front_page=shape == "front page",
        section=section,
        day=written.first if written and written.first == written.last else None,
        dates=_possible_dates(place, written, rules),
        is_wire=rules.wire.search(place) is not None,
        page_number=form.page_number,
        variant_rank=form.rank,
        politics=section_politics(section, slug, rules),
    )


def skip_reason(address: Address) -> str | None:
    """Return why an address is not worth a request, or None if it is."""
    if address.kind != "article":
        return address.kind
    return "not_political" if address.politics is False else None


def _kind(place: str, query: str, rules: AddressRules) -> tuple[Kind, str | None, Literal["file", "front page"] | None]:
    """Return the kind of page, and what shows it: a part of the address, or else its shape."""
    if not rules.articles.search(place):
        if _FILE.fullmatch(place.rpartition(".")[2]):
            return "not_article", None, "file"
        if found := _LISTING_OR_MEDIA.match(place) or rules.not_articles.search(place):
            return "not_article", found[0], None
        if not query and _FRONT.fullmatch(place):
            return "not_article", None, "front page"
    if found := _EDITORIAL.search(place) or rules.editorials.search(place):
        return "editorial", found[0], None
    return "article", None, None


def _parts(place: str) -> tuple[str, list[str], str]:
    """The host, the folders before the slug, and the slug, which need not come last."""
    host, *names = place.split("/")
    while len(names) > 1 and _AFTER_SLUG.fullmatch(names[-1]):
        names.pop()
        if not _AFTER_SLUG.fullmatch(names[-1]) and names[-1].isalpha():
            return host, names, ""
    return host, names[:-1], "".join(names[-1:])


def _section(host: str, folders: list[str], outlet: Outlet) -> str | None:
    """The folders before the slug or, for a blog, its subdomain."""
    skipped = outlet.addresses.not_sections
    names = [
        name for name in folders if name not in skipped and name not in MONTH_NAMES and _FOLDER_NAME.fullmatch(name)
    ]
    if names:
        return "/".join(names)
    subdomain, _, rest = host.partition(".")
    return subdomain if rest.endswith(outlet.domains) and subdomain not in skipped else None


def _story(place: str, form: AddressForm, rules: AddressRules) -> str:
    if found := rules.story_ids.search(place) or (form.query and rules.story_ids.search(f"{place}?{form.query}")):
        return "/".join(filter(None, found.groups()))
    plain = form.place.removesuffix(".html")
    return f"{plain}?{form.query}" if form.query else plain


def _written_dates(place: str, rules: AddressRules) -> DateRange | None:
    """Return the one day, or the whole month, that is written in an address."""
    for form in (*rules.dated, *COMMON_DATED_FORMS):
        if found := dated_pattern(form).match(place):
            year = int(found["year"]) if len(found["year"]) == 4 else 2000 + int(found["year"])
            month = int(found["month"]) if found["month"].isdecimal() else MONTH_NAMES.index(found["month"]) + 1
            day = found.groupdict().get("day")
            with suppress(ValueError):
                first, last = (int(day), int(day)) if day else (1, monthrange(year, month)[1])
                return DateRange(date(year, month, first), date(year, month, last))
    return None


def _possible_dates(place: str, written: DateRange | None, rules: AddressRules) -> DateRange:
    """Return the days of publication that an address allows: all days, where it gives no hint."""
    if written:
        return _between(written.first.toordinal() - rules.days_before, written.last.toordinal() + rules.days_after)
    for era in rules.eras:
        if era.pattern.search(place):
            return DateRange(era.first, era.last)
    found = rules.draft_time.search(place)
    if found and re.fullmatch("[0-9a-f]{8}", seconds := found[found.lastindex or 0]):
        drafted = _UNIX_EPOCH.toordinal() + int(seconds, 16) // 86_400
        return _between(drafted - rules.days_before, drafted + rules.days_after_draft)
    return _UNKNOWN


def _between(first_ordinal: int, last_ordinal: int) -> DateRange:
    return DateRange(date.fromordinal(first_ordinal), date.fromordinal(last_ordinal))
