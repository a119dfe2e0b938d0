"""Classifies a batch of imported articles, and gives them the columns of the store."""

from collections.abc import Sequence

import pyarrow as pa

from triptych.tasks.extraction.extract import Extraction
from triptych.tasks.extraction.wire import wire_agency_in
from triptych.tasks.ingestion.classifier import Article, Classifier, Origin
from triptych.tasks.sources.article_files.articles import OwnArticle


def classify_imported(articles: Sequence[OwnArticle], origin: Origin, classifier: Classifier) -> pa.Table:
    """Classify the articles of one file."""
    return classify_batch([(article, origin) for article in articles], classifier)


def classify_batch(batch: Sequence[tuple[OwnArticle, Origin]], classifier: Classifier) -> pa.Table:
    """Classify articles of any files. Those whose id is not their address get what is needed to find their twins."""
    outlets = {outlet.key: outlet for outlet in classifier.outlets}
    rows = classifier.rows(
        Article(outlets[own.outlet], own.url, _content(own), origin, own.line, None, own.article_id, own.extra)
        for own, origin in batch
    )
    own_days = [None if own.is_named_by_address else own.published_on for own, _ in batch]
    return (
        rows.append_column("own_day", pa.array(own_days, pa.date32()))
        .append_column("medium", pa.array([own.medium for own, _ in batch], pa.string()))
        .append_column("address_id", pa.array([own.address_id for own, _ in batch], pa.string()))
    )


def _content(own: OwnArticle) -> Extraction:
    return Extraction(
        title=own.title,
        published_on=own.published_on,
        section=own.section,
        text=own.text,
        layout="",
        wire_agency=own.wire_agency or wire_agency_in(own.text) or (wire_agency_in(own.byline) if own.byline else None),
        editorial_markup=own.editorial_markup,
        byline=own.byline,
    )
