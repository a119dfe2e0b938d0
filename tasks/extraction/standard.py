"""The markup that most sites share, tried after an outlet's own rules."""

import re
import tomllib
from pathlib import Path

from selectolax.lexbor import LexborNode

from triptych.config.markup_rules import Layout, PageParts, Place
from triptych.tasks.extraction.document import Document

STANDARD_PARTS = PageParts(**tomllib.loads(Path(__file__).with_name("standard.toml").read_text(encoding="utf-8")))

SIGNS_OF_AN_ARTICLE = (
    Place(meta="og:type", matching=re.compile("^article$", re.I)),
    Place(json_ld="@type", matching=re.compile("(?:Article|BlogPosting)$")),
    Place(css="[itemprop~=articleBody]"),
)
SIGNS_OF_A_VIDEO = (Place(meta="og:type", matching=re.compile("^video.*")),)
SIGNS_OF_A_NEXT_PAGE = (Place(css='link[rel=next][href$="page=2"]'),)

PLAIN_ARTICLE = Layout.model_validate({"name": "plain_article", "body": "article", "title": ["article h1"]})
_PLAIN_CHILDREN = frozenset({"h1", "h2", "h3", "p", "blockquote", "ul", "ol", "figure"})

DOUBTFUL_DATES = (
    *(Place(meta=name) for name in ("dc.date.issued", "dcterms.issued", "dcterms.date", "article:modified_time")),
    Place(css="article time[datetime]"),
    Place(css="time[datetime]"),
    Place(css='[class*="date" i]', matching=re.compile(r".*\d{4}.*")),
    Place(json_ld="dateModified"),
)
"""Often the day of an update, of the print edition or of another story, and so tried last."""


def plain_article(document: Document) -> list[LexborNode]:
    """Return the page's only <article>, if it holds a headline, paragraphs and no wrappers that could hide clutter."""
    articles = document.tree.css(PLAIN_ARTICLE.body)
    tags = {child.tag for child in articles[0].iter() if child.is_element_node} if len(articles) == 1 else set()
    return articles if {"h1", "p"} <= tags <= _PLAIN_CHILDREN else []
