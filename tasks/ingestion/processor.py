"""Extracts and classifies what a source yields. Every article goes through here on its way to the warehouse."""

from collections.abc import Iterable

import pyarrow as pa

from triptych.config.fingerprint import fingerprint
from triptych.config.revisions import code_revision
from triptych.config.study import StudySettings
from triptych.tasks.filtering.political import model_version
from triptych.tasks.filtering.political_model import load_model
from triptych.tasks.ingestion.incoming import Incoming
from triptych.tasks.ingestion.rows import article_rows


def extractor_version() -> str:
    """Return a name that changes whenever the code could give another row for the same page or article."""
    return code_revision(article_rows.__module__)


class ArticleProcessor:
    """Turns pages and ready articles into rows.

    It holds the study's outlet rules and political model, because the workers that it is sent to cannot see the store.
    """

    def __init__(self, study: StudySettings) -> None:
        self.outlets = study.outlets
        self.politics_model = load_model(study.politics_model) if study.politics_model is not None else None
        model = model_version(self.politics_model)
        self.revisions = {each.key: fingerprint(extractor_version(), model, each.revision) for each in self.outlets}
        """By outlet. Each changes when the same page of that outlet could give another row."""

    def rows(self, incoming: Iterable[Incoming]) -> pa.Table:
        """Return a row for each page or article, in their order, with the columns of the store."""
        outlets = {outlet.key: outlet for outlet in self.outlets}
        return article_rows(incoming, outlets, self.revisions, self.politics_model)
