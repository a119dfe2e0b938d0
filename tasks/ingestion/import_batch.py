"""Some imported articles, from checked records to rows."""

from collections.abc import Sequence

import pyarrow as pa

from triptych.tasks.extraction.extract import Extraction
from triptych.tasks.extraction.wire import wire_agency_in
from triptych.tasks.ingestion.classifier import Article, Classifier, Origin
from triptych.tasks.sources.article_files.articles import OwnArticle


def classify_imported(articles: Sequence[OwnArticle], origin: Origin, classifier: Classifier) -> pa.Table:
    outlets = {outlet.key: outlet for outlet in classifier.outlets}
    return classifier.rows(
        Article(outlets[own.outlet], own.url, _content(own), origin, own.line, None, own.article_id, own.extra)
        for own in articles
    )


def _content(own: OwnArticle) -> Extraction:
    agency = wire_agency_in(own.text)
    return Extraction(own.title, own.published_on, own.section, own.text, "", wire_agency=agency, byline=own.byline)
