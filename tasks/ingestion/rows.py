"""Turns pages and ready articles into rows of `stored_articles`, by the same rules whatever their source."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

import pyarrow as pa

from triptych.config.fingerprint import text_sha256
from triptych.config.outlets import Outlet
from triptych.tasks.addresses.address import Address, article_id, read_address
from triptych.tasks.extraction.document import tidy
from triptych.tasks.extraction.extract import Extraction, extract
from triptych.tasks.extraction.standard import STANDARD_PARTS
from triptych.tasks.extraction.trimming import trimmed_text
from triptych.tasks.filtering.editorial import editorial_evidence, opinion_in_fields, opinion_in_writing
from triptych.tasks.filtering.political import ArticleToJudge, judge_political
from triptych.tasks.filtering.political_model import PoliticalModel
from triptych.tasks.filtering.wire import wire_agency
from triptych.tasks.ingestion.incoming import Incoming, Origin, OutletPage, ReadyArticle
from triptych.tasks.ingestion.titles import without_outlet_name
from triptych.tasks.text.words import count_words

_CUT_BY_AN_API = re.compile(r"\[\+[\d,]+ chars\]\Z")
"""How NewsAPI ends the opening that it gives in place of an article."""

ARTICLE_SCHEMA = pa.schema(
    {
        "article_id": pa.string(),
        "outlet": pa.string(),
        "url": pa.string(),
        "title": pa.string(),
        "published_on": pa.date32(),
        "section": pa.string(),
        "text": pa.string(),
        "text_sha256": pa.string(),
        "word_count": pa.int32(),
        "layout": pa.string(),
        "defect": pa.string(),
        "defect_evidence": pa.string(),
        "wire_agency": pa.string(),
        "editorial_evidence": pa.string(),
        "is_political": pa.bool_(),
        "political_evidence": pa.string(),
        "political_score": pa.float64(),
        "source": pa.string(),
        "crawl": pa.string(),
        "source_file": pa.string(),
        "source_offset": pa.int64(),
        "captured_at": pa.timestamp("us"),
        "revision": pa.string(),
        "byline": pa.string(),
        "extra": pa.map_(pa.string(), pa.string()),
        "is_pinned": pa.bool_(),
        "own_day": pa.date32(),
        "medium": pa.string(),
        "address_id": pa.string(),
        "site_name": pa.string(),
        # Not stored. It tells a copy that was trimmed from one that breaks off.
        "trimmed_words": pa.int32(),
    }
)


def article_rows(
    incoming: Iterable[Incoming],
    outlets: Mapping[str, Outlet],
    revisions: Mapping[str, str],
    politics_model: PoliticalModel | None,
) -> pa.Table:
    """Return a row for each page or article, in their order. No page is held after it has been read."""
    read = [_row(item, origin, outlets[item.outlet], revisions[item.outlet]) for item, origin in incoming]
    # All at once, which is quicker, as the model's vocabulary then stays in the processor's cache.
    judgements = judge_political([subject for _, subject in read], politics_model)
    for (row, _), politics in zip(read, judgements, strict=True):
        row.update(
            is_political=politics.is_political, political_evidence=politics.evidence, political_score=politics.score
        )
    return pa.Table.from_pylist([row for row, _ in read], ARTICLE_SCHEMA)


def _row(
    item: OutletPage | ReadyArticle, origin: Origin, outlet: Outlet, revision: str
) -> tuple[dict[str, Any], ArticleToJudge]:
    row: dict[str, Any]
    if isinstance(item, OutletPage):
        page = item.page
        address, content = read_address(page.url, outlet), extract(page, outlet)
        content = replace(content, title=without_outlet_name(content.title, outlet))
        row = {
            "article_id": article_id(address.normalised),
            "url": page.url,
            "source_offset": page.offset,
            "captured_at": page.captured_at,
            "site_name": content.site_name,
        }
    else:
        address = read_address(item.url, outlet)
        content = _content(item, address, outlet)
        row = {
            "article_id": item.article_id,
            "url": item.url,
            "source_offset": item.line,
            "extra": item.extra or None,
            "own_day": None if item.is_named_by_address else item.published_on,
            "medium": item.medium,
            "trimmed_words": item.text.count(" ") - content.text.count(" "),
            "address_id": item.address_id,
            "site_name": item.publication,
        }
    row |= {
        "outlet": outlet.key,
        "title": content.title,
        "published_on": content.published_on,
        "section": content.section,
        "byline": content.byline,
        "text": content.text,
        "text_sha256": text_sha256(content.text),
        "word_count": count_words(content.text),
        "layout": content.layout or None,
        "defect": content.defect,
        "defect_evidence": content.defect_evidence,
        "wire_agency": content.wire_agency,
        "editorial_evidence": editorial_evidence(address, content.section, content.title, content.editorial_markup),
        "source": origin.source,
        "crawl": origin.crawl,
        "source_file": origin.file,
        "revision": origin.revision or revision,
        "is_pinned": origin.is_pinned,
    }
    return row, ArticleToJudge(outlet, address, content.section, content.title, content.text)


def _content(article: ReadyArticle, address: Address, outlet: Outlet) -> Extraction:
    """Return what extraction would have found on the article's page."""
    title, text = article.title, article.text
    if not article.is_exact:
        title = without_outlet_name(tidy(title), outlet)
        text = "\n".join(filter(None, map(tidy, text.split("\n"))))
        text = trimmed_text(text, (outlet.markup, STANDARD_PARTS), title)
    fields = dict(article.extra)
    if not article.is_exact and article.publication and article.publication.casefold() != outlet.name.casefold():
        fields["outlet"] = article.publication
    cut = _CUT_BY_AN_API.search(article.text[-40:].rstrip())
    return Extraction(
        title=title,
        published_on=article.published_on,
        section=article.section or address.section,
        text=text,
        layout="",
        defect="truncated" if cut else None,
        defect_evidence=f"the text ends in {cut[0]}" if cut else None,
        wire_agency=article.wire_agency or wire_agency(address, article.byline, (), text, article.text),
        editorial_markup=article.editorial_markup
        or opinion_in_fields(fields)
        or opinion_in_writing([article.byline, fields.get("credit")], article.text),
        byline=article.byline,
    )
