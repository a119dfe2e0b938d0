"""Drops promotions from an article's paragraphs, and the notes above its first sentence and below its last."""

import re
from collections import Counter
from collections.abc import Callable, Sequence

from triptych.config.markup_rules import PageParts
from triptych.tasks.extraction.paragraphs import HEADINGS, Paragraph

_LINK_LABEL = re.compile(
    r"\W*(?:(?:related|read|see|also|more|watch|video|click|photos?|slideshow|previously)\b[\w ]{0,20}[:|]\W*"
    r"|[^:.,“\"]{1,40}:[\s»›>\])]*$)?",
    re.I,
)
_WORD = re.compile(r"[^\W_]")
_SENTENCE_END = re.compile(r"[.!?…:。！？][\s”\"’'»)\]*]*$|[.!?][”\"’']? ?\([^()]*\)$")
_CREDIT = re.compile(
    r".{0,250}\bcontributed (?:(?:to )?(?:this|the) (?:report|story|article|post)"
    r"|(?:\w+ )?(?:reporting|research)|from)\b"
    r"|.{0,40}\breported from (?-i:[A-Z])[^“\"]{0,200}$"
    r"|.{0,250}\bcontributed\.?$|\(?(?:additional )?(?:reporting|writing|editing) by\b|contributing:",
    re.I,
)
_ENDS_ARTICLE = re.compile(
    r"contributed (?:to this (?:report|story|article)|reporting)\b|^\(?(?:Additional r|R)eporting by |^Correction:"
)
_FIRST_PERSON = re.compile(r"\b(?:I|[Mm]y)\b")
_REPORTING = re.compile(r"^[“\"‘]|\b(?:said|says|told|contributed)\b")
_DATELINE = re.compile(r"(?!OPINION|ANALYSIS|COMMENTARY|EXCLUSIVE)[A-Z][A-Z. ]{2,20}(?:, [\w. ]{2,15})?")
_FURTHER_READING = re.compile(
    r"(?:related|more|also|further reading|(?:read|see) (?:more|also|next)|don.t miss|recommended|you m\w+ also)\b"
    r"[^.!?”\"]{0,40}",
    re.I,
)
_LEAD_WRAPPER = re.compile(r"lead|lede|intro|first|para|text|body|content", re.I)
_STRUCTURE = HEADINGS | {"li", "blockquote", "tr", "p"}
_LONGEST_PROMOTION = 300
_LONGEST_HEADLINE = 160
_LONGEST_NOTE = 600
_LONGEST_AGENCY_NOTE = 250
_FEWEST_LINES_OF_A_LIST = 6
_MOST_NOTES = 3
_FEWEST_WORDS_OF_A_NOTE = 7


def article_text(paragraphs: Sequence[Paragraph], parts: Sequence[PageParts], title: str) -> str:
    """Return the article's text, one paragraph a line, less promotions and the matter before and after it."""
    kept, introductions = _without_promotions(_without_link_list(paragraphs), parts, title)
    is_outside_body = _outside_body_test(kept)
    kept = [each for each in kept if not is_outside_body(each) or _is_prose(each) or each.markup.tag in _STRUCTURE]
    kept = _up_to_credit(_without_opening(kept, parts, is_outside_body))
    kept = _without_closing(kept, parts, is_outside_body, introductions)
    return "\n".join(each.text for each in kept if _WORD.search(each.text))


def trimmed_text(text: str, parts: Sequence[PageParts], title: str) -> str:
    """Trim a text that has no markup, one paragraph a line, by the same patterns as a page.

    A page also loses what only looks like a label or a link. Here that stays, since it may be the author's own.
    """
    lines = text.split("\n")
    unwanted = {line for part in parts if part.drop_paragraphs for line in filter(part.drop_paragraphs.match, lines)}
    body = [line for line in lines if line not in unwanted] if unwanted else lines
    opening = _matter_at_edge(body, [part.opening_matter for part in parts if part.opening_matter], [], title)
    closings, endings = [part.closing_matter for part in parts], [part.stop_at for part in parts]
    closing = _matter_at_edge(body[::-1], [*filter(None, closings)], [*filter(None, endings)], title)
    lost = {line for line in (*unwanted, *opening, *closing) if line == title or not _REPORTING.search(line)}
    # In a text that is wrapped at some width, a line is no paragraph, and can start with any words.
    if not lost or sum(line[:1].islower() for line in lines) > 1 + len(lines) / 4:
        return text
    kept = "\n".join(line for line in lines if line not in lost)
    return kept if len(kept) > 0.4 * len(text) else text


def _matter_at_edge(
    lines: Sequence[str], patterns: Sequence[re.Pattern[str]], endings: Sequence[re.Pattern[str]], title: str
) -> list[str]:
    """The lines that are worded as matter, from one end of a text inwards up to its nearest sentence."""
    matter = []
    for index, line in enumerate(lines):
        if line != title and (line.startswith("“") or " said" in line):  # Most texts end so, and patterns are slow.
            break
        if _matches(endings, line):
            matter = list(lines[: index + 1])
        elif line == title or (len(line) < _LONGEST_NOTE and _matches(patterns, line)):
            matter.append(line)
        elif _is_sentence(line) and not _is_label(line) and not _may_be_credit(line):
            break
    return matter


def _may_be_credit(text: str) -> bool:
    return any(word in text for word in ("ontribut", "eported from", "ing by")) and bool(_CREDIT.match(text))


def _without_link_list(paragraphs: Sequence[Paragraph]) -> Sequence[Paragraph]:
    """Drop a closing label such as "Read more:" with the links under it, which may each have a summary."""
    end = len(paragraphs)
    for index in reversed(range(1, end)):
        paragraph = paragraphs[index]
        if _FURTHER_READING.fullmatch(paragraph.text):
            end = index
        elif not paragraph.markup.is_link and _is_prose(paragraph) and not _is_label(paragraph.text):
            break
    return paragraphs[:end] if not any(_CREDIT.match(each.text) for each in paragraphs[end:]) else paragraphs


def _without_promotions(
    paragraphs: Sequence[Paragraph], parts: Sequence[PageParts], title: str
) -> tuple[list[Paragraph], set[Paragraph]]:
    """The paragraphs that no rule drops, and those of them that stand just above one that is dropped."""
    unwanted = [part.drop_paragraphs for part in parts if part.drop_paragraphs]
    endings = [part.stop_at for part in parts if part.stop_at]
    kept: list[Paragraph] = []
    introductions: set[Paragraph] = set()
    has_begun = False
    for paragraph in paragraphs:
        text = paragraph.text
        if has_begun and _matches(endings, text):
            break
        if text == title or _is_promotion(paragraph) or _matches(unwanted, text):
            introductions.update(kept[-1:])
        else:
            kept.append(paragraph)
            has_begun = has_begun or _is_prose(paragraph)
    return kept, introductions


def _matches(patterns: Sequence[re.Pattern[str]], text: str) -> bool:
    return any(pattern.match(text) for pattern in patterns)


def _is_promotion(paragraph: Paragraph) -> bool:
    """A link in capitals, alone, or after a label such as "Related:". A linked sentence is the reporter's own."""
    text, unlinked = paragraph.text, paragraph.unlinked
    if unlinked is None or len(text) > _LONGEST_PROMOTION:
        return False
    if text.isupper():
        return True
    if _WORD.search(unlinked):
        return bool(_LINK_LABEL.fullmatch(unlinked)) and 2 * len(unlinked.strip()) < len(text)
    return not text.rstrip("”\"’'").endswith(".")


def _is_prose(paragraph: Paragraph) -> bool:
    """Whether it is made of sentences, unlike a headline or a label. A link may follow the last of them."""
    text, unlinked = paragraph.text, paragraph.unlinked or ""
    if _is_sentence(text):
        return True
    return len(unlinked) > _LONGEST_HEADLINE / 2 and bool(_SENTENCE_END.search(unlinked))


def _is_sentence(text: str) -> bool:
    return len(text) > _LONGEST_HEADLINE or bool(_SENTENCE_END.search(text))


def _outside_body_test(paragraphs: Sequence[Paragraph]) -> Callable[[Paragraph], bool]:
    """Return a test for paragraphs that share neither a wrapper nor a class with much of the text."""
    wrappers, styles = Counter[str](), Counter[str]()
    for paragraph in paragraphs:
        wrappers[paragraph.markup.wrapper] += len(paragraph.text)
        styles[paragraph.markup.style] += len(paragraph.text)
    much = wrappers.total() / 4

    def is_outside_body(paragraph: Paragraph) -> bool:
        _, style, wrapper, *_ = paragraph.markup
        return bool(wrapper) and wrappers[wrapper] < much and not (style and styles[style] >= much)

    return is_outside_body


def _without_opening(
    paragraphs: list[Paragraph], parts: Sequence[PageParts], is_outside_body: Callable[[Paragraph], bool]
) -> list[Paragraph]:
    """Drop summaries, bylines, update lines and notes, up to the first sentence of the article."""
    patterns = [part.opening_matter for part in parts if part.opening_matter]
    may_be_heading = any(part.opens_with_heading for part in parts)
    skipped = 0
    for index, paragraph in enumerate(paragraphs):
        tag = paragraph.markup.tag
        is_matter = (
            not _is_prose(paragraph)
            or _is_label(paragraph.text)
            or (tag in HEADINGS and not may_be_heading)
            or tag == "li"
            or (is_outside_body(paragraph) and not (tag == "p" and _LEAD_WRAPPER.search(paragraph.markup.wrapper)))
            or (len(paragraph.text) < _LONGEST_NOTE and _matches(patterns, paragraph.text))
        )
        if not is_matter:
            if index and _DATELINE.fullmatch(paragraphs[index - 1].text) and not is_outside_body(paragraphs[index - 1]):
                index -= 1
            return paragraphs[index:] if _is_minor_part(skipped, paragraphs) else paragraphs
        skipped += len(paragraph.text)
    return paragraphs


def _up_to_credit(paragraphs: list[Paragraph]) -> list[Paragraph]:
    """Drop the few notes below a closing credit or correction, however they are worded. Further credits stay."""
    for index in range(max(len(paragraphs) - _MOST_NOTES - 1, 1), len(paragraphs) - 1):
        if _ENDS_ARTICLE.search(paragraphs[index].text):
            below = paragraphs[index + 1 :]
            notes = " ".join(each.text for each in below if not _may_be_credit(each.text))
            # An update sometimes adds reporting below the credit.
            if len(notes) < _LONGEST_PROMOTION and not _REPORTING.search(notes):
                return [*paragraphs[: index + 1], *(each for each in below if _may_be_credit(each.text))]
    return paragraphs


def _without_closing(
    paragraphs: list[Paragraph],
    parts: Sequence[PageParts],
    is_outside_body: Callable[[Paragraph], bool],
    introductions: set[Paragraph],
) -> list[Paragraph]:
    """Drop links, biographies and appeals, back to the last sentence of the article. Credits among them stay."""
    patterns = [part.closing_matter for part in parts if part.closing_matter]
    credits: list[Paragraph] = []
    # Lines that are no sentences stay only if they carry straight on from the article, as a list does.
    lines: list[Paragraph] = []
    skipped = 0
    for index in reversed(range(len(paragraphs))):
        paragraph = paragraphs[index]
        text, tag, unlinked = paragraph.text, paragraph.markup.tag, paragraph.unlinked
        is_note = len(text) < _LONGEST_NOTE
        matches_a_pattern = is_note and _matches(patterns, text)
        is_prose = _is_prose(paragraph)
        if is_note and not matches_a_pattern and _CREDIT.match(text):
            credits.insert(0, paragraph)
        elif len(lines) >= _FEWEST_LINES_OF_A_LIST and (is_prose or tag in HEADINGS):
            return [*paragraphs[: index + 1], *lines, *credits]
        elif (
            matches_a_pattern
            or tag in HEADINGS
            or _is_label(text)
            or (is_outside_body(paragraph) and index > 0)
            or (unlinked is not None and (not is_prose or not _WORD.search(unlinked)) and tag != "blockquote")
            or (is_note and paragraph.is_italic and unlinked is not None and tag != "blockquote")
            or (paragraph in introductions and (not is_prose or (text.endswith(":") and len(text) < 60)))
            or _follows_divider(paragraphs, index)
            or _is_italic_note(paragraphs, index)
        ):
            skipped += len(text)
            lines.clear()
        elif not is_prose:
            lines.insert(0, paragraph)
        else:
            return [*paragraphs[: index + 1], *lines, *credits] if _is_minor_part(skipped, paragraphs) else paragraphs
    return paragraphs


def _is_italic_note(paragraphs: Sequence[Paragraph], index: int) -> bool:
    """Whether a paragraph is a note in italics, and not a quotation, a flourish or the author's own aside."""
    paragraph = paragraphs[index]
    if not paragraph.is_italic or paragraph.markup.tag != "p" or _REPORTING.search(paragraph.text):
        return False
    if _FIRST_PERSON.search(paragraph.text):
        return False
    nearby = reversed(paragraphs[max(index - _MOST_NOTES, 0) : index])
    above = next((each for each in nearby if not each.is_italic), None)
    return paragraph.text.count(" ") >= _FEWEST_WORDS_OF_A_NOTE and above is not None and not above.text.endswith(":")


def _follows_divider(paragraphs: Sequence[Paragraph], index: int) -> bool:
    """Agencies put one or two short notes after a line of three underscores."""
    nearby = paragraphs[max(index - 2, 0) : index + 1]
    return len(paragraphs[index].text) < _LONGEST_AGENCY_NOTE and any(each.text == "___" for each in nearby)


def _is_minor_part(length: int, paragraphs: Sequence[Paragraph]) -> bool:
    """Where most of a text looks like matter, it is a list, a poem or a transcript, and is kept whole."""
    return not length or length < 0.6 * sum(len(paragraph.text) for paragraph in paragraphs)


def _is_label(text: str) -> bool:
    return text.endswith(":") and text.count(" ") < 4
