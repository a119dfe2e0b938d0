"""Makes a record of the parts that a format's reader has found in one document."""

import re
from collections.abc import Mapping

from triptych.tasks.sources.article_files.record import Medium, Record
from triptych.tasks.sources.library_exports.article_text import article_and_credits, without_correction_notice

DATED_BY_LOADING = {"date_from": "Load-Date"}

_NOT_KEPT = frozenset({"", "unknown", "other", "graphic", "correction_date", "citation", "text", "closing_link"})
_ONLINE = re.compile(r"online|\.com\b|\bblogs?\b|\bweb", re.I)
_NEWSPAPER = re.compile(r"newspaper|zeitung|journa(?:l|ux)|periódico|krant", re.I)
_PAGE = re.compile(r"(?:(?:Pg|Pag|Pág|Blz|S|P)\.\s*|Page (?=[A-Z]{0,2}\d))(.*)", re.I)
_PLACE_IN_PAPER = re.compile(r"(?:Section|Column|Part)(?: \w{1,3})?|SECT\w{0,3}|[A-Z]|\d+")
_DATABASE_ADDRESS = re.compile(r"proquest|factiva|lexis", re.I)


def document(number: int, fields: Mapping[str, str], paragraphs: list[str]) -> Record:
    """Return a document's record. `fields` has its title, outlet and date, and any others that labels.toml names.

    Where the date is only the day of loading, they include DATED_BY_LOADING.
    """
    body, credits = article_and_credits(paragraphs)
    found = {name: " ".join(value.split()) for name, value in (credits | dict(fields)).items() if value.strip()}
    found["section"], page = _section_and_page(found.get("section", ""))
    if page is not None:
        found.setdefault("page", page)
    medium = _medium(found)
    # In print, a closing link is the article's own address. Online it leads somewhere else.
    url = found.get("url") or (found.get("closing_link", "") if medium == "print" else "")
    row = {name: value for name, value in found.items() if name not in _NOT_KEPT} | {
        "title": without_correction_notice(found.get("title", "")).strip(),
        "text": "\n".join(body),
        "url": "" if _DATABASE_ADDRESS.search("/".join(url.split("/")[:3])) else _without_partner(url.replace(" ", "")),
        "byline": re.sub(r"(?i)^by ", "", found.get("byline") or found.get("credit", "")),
        "publication": found.get("outlet", ""),
        "printed_date": "" if "date_from" in found else found.get("date", ""),
    }
    return Record(number, row, None if body else "it has no text: export the full text, not only abstracts", medium)


def damaged(number: int, problem: str) -> Record:
    """Return the record of a document that cannot be read."""
    return Record(number, {}, problem, "print")


def _section_and_page(printed: str) -> tuple[str, str | None]:
    """Turn "Section A; Column 0; National Desk; Pg. 12" into the desk and the page, and "US; politics" into a path."""
    parts = [part.strip() for part in printed.split(";")]
    names = [part for part in parts if part and not _PAGE.fullmatch(part) and not _PLACE_IN_PAPER.fullmatch(part)]
    return "/".join(names), next((found[1] for found in map(_PAGE.fullmatch, parts) if found), None)


def _medium(fields: Mapping[str, str]) -> Medium:
    kind = fields.get("publication_type", "")
    if _ONLINE.search(f"{fields.get('outlet', '')} {kind} {fields.get('edition', '')}"):
        return "online"
    return "print" if "page" in fields or "edition" in fields or _NEWSPAPER.search(kind) else "online"


def _without_partner(url: str) -> str:
    return re.sub(r"\?partner=[^&]*(?:&emc=\w*)?$", "", url)
