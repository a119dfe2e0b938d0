"""Turns pages and imported articles into rows for the warehouse, each judged political or not and opinion or not."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import datetime

import pyarrow as pa

from triptych.config.fingerprint import fingerprint, text_sha256
from triptych.config.outlets import Outlet
from triptych.config.study import StudySettings
from triptych.tasks.extraction.extract import EXTRACTOR_VERSION, Extraction, extract
from triptych.tasks.filtering.editorial import editorial_evidence
from triptych.tasks.filtering.political import Judgement, Subject, judge_political, model_version
from triptych.tasks.filtering.political_model import load_model
from triptych.tasks.ingestion.rows import ARTICLE_SCHEMA
from triptych.tasks.sources.addresses import article_id, read_address
from triptych.tasks.sources.page import Page
from triptych.tasks.text.words import count_words


@dataclass(frozen=True)
class Origin:
    source: str
    crawl: str | None
    file: str
    revision: str | None = None
    """An import's own. A page has that of its outlet's rules."""
    is_pinned: bool = False


@dataclass(frozen=True)
class Article:
    outlet: Outlet
    url: str
    content: Extraction
    origin: Origin
    offset: int
    captured_at: datetime | None = None
    article_id: str | None = None
    """An import's own. A page has that of its address."""
    extra: Mapping[str, str] | None = None

    @classmethod
    def on_page(cls, page: Page, outlet: Outlet, origin: Origin) -> "Article":
        """Extract the article of a captured page."""
        return cls(outlet, page.url, extract(page, outlet), origin, page.offset, page.captured_at)


class Classifier:
    """The outlets' rules and the political model of a study. They travel to the workers, which cannot see the store."""

    def __init__(self, study: StudySettings) -> None:
        self.outlets = study.outlets
        self.politics_model = load_model(study.politics_model) if study.politics_model is not None else None
        model = model_version(self.politics_model)
        self.revisions = {each.key: fingerprint(EXTRACTOR_VERSION, model, each.revision) for each in self.outlets}
        """By outlet. Each changes when the same page of that outlet could give another row."""

    def rows(self, articles: Iterable[Article]) -> pa.Table:
        """Classify the articles, and return them in the columns of the store."""
        articles = list(articles)
        subjects = [
            Subject(
                each.outlet,
                read_address(each.url, each.outlet),
                each.content.section,
                each.content.title,
                each.content.text,
            )
            for each in articles
        ]
        # All at once, which is quicker, as the model's vocabulary then stays in the processor's cache.
        judgements = judge_political(subjects, self.politics_model)
        return pa.Table.from_pylist(list(map(self._row, articles, subjects, judgements)), ARTICLE_SCHEMA)

    def _row(self, article: Article, subject: Subject, politics: Judgement) -> dict[str, object]:
        content, origin, address = article.content, article.origin, subject.address
        return {
            "article_id": article.article_id or article_id(address.normalised),
            "outlet": article.outlet.key,
            "url": article.url,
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
            "is_political": politics.is_political,
            "political_evidence": politics.evidence,
            "political_score": politics.score,
            "source": origin.source,
            "crawl": origin.crawl,
            "source_file": origin.file,
            "source_offset": article.offset,
            "captured_at": article.captured_at,
            "revision": origin.revision or self.revisions[article.outlet.key],
            "extra": article.extra or None,
            "is_pinned": origin.is_pinned,
        }
