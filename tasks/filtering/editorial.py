"""Tells editorials, op-eds, letters and contributors' posts from news."""

import re

from triptych.tasks.sources.addresses import Address

_KIND = r"opinions?|op[- ]?eds?|editorials?|commentary|commentaries|columns?|columnists?|letters?(?: to the editor)?"
# A whole part of a section such as "Section A; Column 0; Editorial Desk; Pg. 22".
_OPINION_SECTION = re.compile(
    rf"(?:^|[/;,|>:&]| - | and )\s*(?:the |sunday |guest |global )?(?:{_KIND}|comment is free|our view|guest essay)"
    r"(?:[ -](?:desk|pages?|copy|board|section|columnists?|contributors?|observer))?\s*(?:$|[/;,|>:&]| - | and )",
    re.I,
)
_LABEL = (
    r"(?:guest |staff )?(?:opinion|op[- ]?ed(?: columnist| contributor)?|editorial(?: board)?|commentary|column)"
    r"|letters? to the editor|our (?:view|opinion)|guest essay"
)
# A label that is set off from the headline, before or after it. "Opinion polls show" has none.
_OPINION_HEADLINE = re.compile(
    rf"^\W*(?:{_LABEL})(?:\s*[:|/\])—–]|\s+-+\s)|(?:[|—–\[(]|\s-)\s*(?:{_LABEL})[\])]?\s*$", re.I
)


def editorial_evidence(address: Address, section: str | None, title: str, markup: str | None) -> str | None:
    """Return a short phrase on what shows the article to be opinion, or None for news."""
    if address.kind == "editorial":
        return address.evidence
    if section and _OPINION_SECTION.search(section):
        return f"section is {section}"
    if not markup and (label := _OPINION_HEADLINE.search(title)):
        return f"headline has {label[0].strip()}"
    return markup
