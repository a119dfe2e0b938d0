"""Normalises an address by the rules that hold on any site: tracking parameters, mobile and print forms."""

import re
from typing import NamedTuple
from urllib.parse import SplitResult, urlsplit

_SCHEME = re.compile(r"[a-zA-Z][a-zA-Z0-9+]*:(?!\d)|//")
_TRACKING = re.compile(
    r"utm_\w+|_r|_ga|fbclid|gclid|igshid|msclkid|mc_[ce]id|intcmp|cmpid|referr?er|rref|smid|smtyp|emc|em_pos|mcubz"
    r"|pgtype|ec_carp|guccounter|guce_\w+|contentcollection|contentplacement|searchresultposition"
)
# Where the path does not name the article, these may, as in index.php?module=news&action=view&n=7.
_TRACKING_IF_NAMED = re.compile(
    r"ref|action|module|region|version|n|ir|test|src|source|scp|sq|st|login|auth|clicksource|wt\.\w+|\d+"
    r"|[imno]cid|hpw?|nl|nlid|partner|campaign_?id"
)
# A date with more after it, a slug of five words, or a long number.
_NAMES_ARTICLE = re.compile(r"/\d{4}/\d\d/\d\d/.|(?:-[^/-]+){4}/?$|\d{5}[^/]*/?$|_[0-9a-f]{24}")
_SCRIPT_ENDINGS = (".php", ".asp", ".aspx", ".jsp", ".cgi")
_MIRROR = re.compile(r"^archive\.[^/]+/(?:www\.)?(?=[^/]+\.(?:com|org|net)/)")
_SMALL_SCREEN_HOST = re.compile(r"^(?:m|mobile|amp)\.(?=[^/]+\.)")
_VARIANT_ENDINGS = (".amp.html", ".print.html", ".amp", ".print", "/amp", "/print")
_PAGE_PARAMETERS = ("pagewanted", "page")
_VARIANT_PARAMETERS = ("amp", "print", "outputtype")

ALL_PAGES, PLAIN, VARIANT, LATER_PAGE = range(4)


class AddressForm(NamedTuple):
    """An address normalised, and the plain form that all of its variants share."""

    normalised: str
    place: str  # Host and path of the plain form, in the letter case of the address.
    query: str  # What may choose the article, as opposed to its page or look.
    page_number: int | None
    rank: int


def split_address(url: str) -> SplitResult | None:
    """Split a web address into its parts, or return None for anything else. The scheme may be missing."""
    url = url.strip().replace("\\", "/")  # Browsers end the host at a backslash.
    try:
        parts = urlsplit(url if _SCHEME.match(url) else f"//{url}")
    except ValueError:
        return None
    return parts if parts.scheme in ("http", "https", "") else None


def normalise(url: str) -> AddressForm:
    """Return an address normalised, and in the plain form that all of its variants share."""
    parts = split_address(url)
    if parts is None:
        return AddressForm(url, url, "", None, PLAIN)
    host = parts.netloc.rpartition("@")[2].lower().removesuffix(":80").removesuffix(":443").rstrip(".")
    written = host.removeprefix("www.") + parts.path.rstrip("/")
    place = _plain_place(written)
    rank = PLAIN if place == written else VARIANT
    if not parts.query:
        return AddressForm(written, place, "", None, rank)
    parameters = _without_tracking(parts.query, parts.path)
    normalised = f"{written}?{'&'.join(parameters)}" if parameters else written
    return _with_parameters(AddressForm(normalised, place, "", None, rank), parameters)


def _plain_place(written: str) -> str:
    place = _SMALL_SCREEN_HOST.sub("", _MIRROR.sub("", written))
    if not place.endswith(_VARIANT_ENDINGS):
        return place
    return next(place.removesuffix(ending) for ending in _VARIANT_ENDINGS if place.endswith(ending))


def _without_tracking(query: str, path: str) -> list[str]:
    names = {parameter: parameter.partition("=")[0].lower() for parameter in query.split("&") if parameter}
    kept = [parameter for parameter, name in names.items() if not _TRACKING.fullmatch(name)]
    if kept and not path.endswith(_SCRIPT_ENDINGS) and _NAMES_ARTICLE.search(path[-300:]):
        kept = [parameter for parameter in kept if not _TRACKING_IF_NAMED.fullmatch(names[parameter])]
    return sorted(kept)


def _with_parameters(form: AddressForm, parameters: list[str]) -> AddressForm:
    rank, page_number, choosing = form.rank, None, []
    for parameter in parameters:
        name, _, value = parameter.lower().partition("=")
        is_paging = name in _PAGE_PARAMETERS
        if is_paging and value.isdecimal() and len(value) <= 2:
            page_number = int(value) if int(value) > 1 else None
        elif (is_paging and value == "all") or (name, value) == ("singlepage", "true"):
            rank = ALL_PAGES if rank == PLAIN else rank
        elif name in _VARIANT_PARAMETERS or (is_paging and value == "print"):
            rank = VARIANT
        else:
            choosing.append(parameter)
    return form._replace(query="&".join(choosing), page_number=page_number, rank=LATER_PAGE if page_number else rank)
