"""Classifies a batch of imported articles, and gives them the columns of the store."""

from collections.abc import Sequence

import pyarrow as pa

from triptych.config.outlets import Outlet
from triptych.tasks.extraction.extract import Extraction
from triptych.tasks.extraction.standard import STANDARD_PARTS
from triptych.tasks.extraction.wire import wire_agency_in
from triptych.tasks.ingestion.classifier import Article, Classifier, Origin
from triptych.tasks.sources.article_files.articles import OwnArticle


def classify_imported(articles: Sequence[OwnArticle], origin: Origin, classifier: Classifier) -> pa.Table:
    """Classify the articles of one file."""
    return classify_batch([(article, origin) for article in articles], classifier)


def classify_batch(batch: Sequence[tuple[OwnArticle, Origin]], classifier: Classifier) -> pa.Table:
    """Classify articles of any files. Those whose id is not their address get what is needed to find their twins."""
    outlets = {outlet.key: outlet for outlet in classifier.outlets}
    rows = classifier.rows(_article(own, outlets[own.outlet], origin) for own, origin in batch)
    own_days = [None if own.is_named_by_address else own.published_on for own, _ in batch]
    return (
        rows.append_column("own_day", pa.array(own_days, pa.date32()))
        .append_column("medium", pa.array([own.medium for own, _ in batch], pa.string()))
        .append_column("address_id", pa.array([own.address_id for own, _ in batch], pa.string()))
    )


def _article(own: OwnArticle, outlet: Outlet, origin: Origin) -> Article:
    content = Extraction(
        title=own.title,
        published_on=own.published_on,
        section=own.section,
        text=_without_promotions(own.text, outlet) if own.medium else own.text,
        layout="",
        wire_agency=own.wire_agency or wire_agency_in(own.text) or (wire_agency_in(own.byline) if own.byline else None),
        editorial_markup=own.editorial_markup,
        byline=own.byline,
    )
    return Article(outlet, own.url, content, origin, own.line, None, own.article_id, own.extra)


def _without_promotions(text: str, outlet: Outlet) -> str:
    """A database keeps the appeals that a crawled page loses. They would give the outlet away to annotators."""
    wordings = [parts.drop_paragraphs for parts in (outlet.markup, STANDARD_PARTS) if parts.drop_paragraphs]
    return "\n".join(line for line in text.split("\n") if not any(each.match(line) for each in wordings)) or text
