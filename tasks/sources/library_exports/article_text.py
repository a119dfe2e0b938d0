"""Finds the article in a document's paragraphs, without its abstract, captions, corrections, links and credits."""

import re

from triptych.tasks.sources.library_exports.fields import date_opening

_PICTURE = r"photo(?:graph)?|drawing|illustration|chart|graph(?:ic)?|map|diagram|table|cartoon|image|caption"
_ANYWHERE = re.compile(
    rf"(?:{_PICTURE.upper()})S?(?: \([^)]*\))?[:;]"
    r"|(?:Credit|CREDIT|Source URL):|(?:Photograph|Illustration) (?:[A-Z(]|by )"
    r"|(?i:(?:illustration )?caption:|caption text only|enlarge this image|published corrections?:"
    r"|(?:correction|clarification)s?:|this article has been revised to reflect|this is a more complete version of the"
    r"|this article appeared in print on|a version of this (?:article|op-ed|editorial) appear|link to (?:image|pdf)$"
    r"|\[?(?:read more|related)(?: on| about|:).{0,250}\]$|\[(?:video|audio|interactive):.{0,250}\]$|[_*]{3,}$"
    r"|(?:read more|related|see also|also read): .{0,200}[^.\"”']$|block-time (?:published|updated)-time.{0,40}$)"
)
_PICTURE_CREDIT = re.compile(r"\((?:PHOTOGRAPH|ILLUSTRATION|DRAWING)S? BY |FOR THE [A-Z ]+\)")
_AT_END = re.compile(
    rf"(?i:(?:{_PICTURE})s?(?: ?\([^)]*\))?(?:[:;]|$)|word count: \d"
    r"|maps? of .{0,200}(?:indicating|showing|highlighting))"
    r"|(?:[\w.+-]+@[\w-]+(?:\.[\w-]+)+[\s,;]*)+$"
    r"|[A-Z]{2,}\d{8}\S*$"  # The newsroom's name for the story, such as WP20100903FERRY3.
)
_CREDIT = re.compile(r"(?:^|(?<=[.?!\"”'] ))(?:Credit|CREDIT): ?(.{0,300})$")
_ADDRESS = re.compile(r"((?:Source )?URL: ?)?(https?://\S+)")
_RELATED = re.compile(r"related (?:articles|stories|coverage|links):?", re.I)
# These can head a passage of the article too, so what follows has to look like headlines.
_MAYBE_RELATED = re.compile(
    r"(?:(?:read|see) (?:more|also|next)|related|also (?:on|from|read)|more (?:from|on|in|at)|further reading"
    r"|(?:more|other|previous|recent|recommended) (?:[\w'’.-]+ ){0,4}"
    r"(?:coverage|news|stories|articles|headlines|reading)"
    r"|you (?:may|might) also like|more(?=:))\b[^.?!:]*:?",
    re.I,
)
_ABSTRACT = re.compile(r"(?:ABSTRACT\b:?(.{0,3000}?)\bFULL TEXT\b:?|(?:ABSTRACT|FULL TEXT):?\n)\s*", re.S)
_CLOSING_HEADING = re.compile(r"photographs?|illustrations?|corrections?", re.I)
_CORRECTED = re.compile(r"[\s;,:(\[–—-]*(?:corrections? appended|\[corrected\])[\s;:)\]]*", re.I)
_MOST_CLOSING_LINES = 20
_LONGEST_HEADLINE = 160


def without_correction_notice(line: str) -> str:
    """Return a title, or the opening of a text, without the "Correction Appended" that a database adds."""
    return _CORRECTED.sub(" ", line[:300]).lstrip() + line[300:] if "orrect" in line[:300].lower() else line


def article_and_credits(paragraphs: list[str]) -> tuple[list[str], dict[str, str]]:
    """Return the article's own paragraphs, and any `summary`, `url`, `closing_link` or `credit` around them."""
    lines, found = list(filter(None, map(str.strip, paragraphs))), {}
    lines[:1] = filter(None, map(without_correction_notice, lines[:1]))
    if lines and lines[0].startswith(("ABSTRACT", "FULL TEXT")) and (abstract := _ABSTRACT.match("\n".join(lines))):
        lines, found["summary"] = abstract.string[abstract.end() :].splitlines(), abstract[1] or ""
    for line in lines[-_MOST_CLOSING_LINES:]:
        if "redit" in line.lower() and (credit := _CREDIT.search(line) or re.search("CREDIT: ?(.*)", line)):
            found["credit"] = credit[1]
        if (address := _ADDRESS.fullmatch(line)) and address[1]:
            found["url"] = address[2]
    lines = [line for line in lines[: _closing_starts(lines)] if not _is_not_text(line)]
    while lines:
        if address := _ADDRESS.fullmatch(lines[-1]):
            found.setdefault("closing_link", address[2])
        elif credit := _CREDIT.search(lines[-1]):
            lines[-1] = lines[-1][: credit.start()].rstrip()
            if lines[-1]:
                continue
        elif not _AT_END.match(lines[-1]):
            break
        lines.pop()
    return lines, found


def _is_not_text(line: str) -> bool:
    return bool(_ANYWHERE.match(line) or (")" in line and _PICTURE_CREDIT.search(line)))


def _heads_links(heading: str, below: list[str]) -> bool:
    if any(len(line) >= _LONGEST_HEADLINE for line in below):
        return False
    below = [line for line in below if not (_AT_END.match(line) or _ADDRESS.fullmatch(line))]
    sentences = sum(line.rstrip("\"”'’)").endswith(".") for line in below)
    return bool(_RELATED.fullmatch(heading) or (_MAYBE_RELATED.fullmatch(heading) and 2 * sentences <= len(below)))


def _closing_starts(lines: list[str]) -> int:
    """Where a heading such as "Related Articles" ends the article. In the first half of the text, none does."""
    length, before = sum(map(len, lines)), 0
    for number, line in enumerate(lines):
        if 2 * before > length and len(lines) - number <= _MOST_CLOSING_LINES and len(line) < 60:
            label, _, rest = line.partition(": ")
            if _CLOSING_HEADING.fullmatch(line) or (label == "Correction" and date_opening(rest)):
                return number
            if _heads_links(line, [each for each in lines[number + 1 :] if not _is_not_text(each)]):
                return number
        before += len(line)
    return len(lines)
