"""Fills a warehouse in this process, for tests that need no flow."""

from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from triptych.config.alignment import AlignmentRules
from triptych.config.settings import Settings
from triptych.config.study import StudySettings
from triptych.tasks.addresses.address import article_id
from triptych.tasks.addresses.normalising import normalise
from triptych.tasks.alignment.method import alignment_method
from triptych.tasks.alignment.month import align_month
from triptych.tasks.ingestion.incoming import Origin, ReadyArticle
from triptych.tasks.ingestion.processor import ArticleProcessor
from triptych.warehouse.alignment import save_month, stale_months
from triptych.warehouse.batches import save_imported
from triptych.warehouse.store import Store
from triptych.warehouse.study import read_study, save_study

OUTLETS = StudySettings().outlets


@cache
def _empty_store():
    with TemporaryDirectory() as folder:
        return save_study(Path(folder), StudySettings()).path.read_bytes()


def new_store(data_dir, **settings):
    """Copying an empty store is many times quicker than making one."""
    store = Store(data_dir)
    if not store.path.exists():
        store.folder.mkdir(parents=True)
        store.path.write_bytes(_empty_store())
    return save_study(data_dir, StudySettings().changed_by(Settings(**settings))) if settings else store


def land(store, stories, file="stories.jsonl", revision="1", source="import"):
    with store.reading() as session:
        processor = ArticleProcessor(read_study(session))
    articles = [
        ReadyArticle(1, article_id(normalise(s.url).normalised), s.outlet, s.url, s.title, s.day, s.text, is_exact=True)
        for s in stories
    ]
    save_imported(store, processor.rows((each, Origin(source, None, file, revision)) for each in articles))


def align(store, no_filter=False, rules=None):
    """Returns the months that were stale."""
    rules = rules or AlignmentRules()
    with stale_months(store, alignment_method(rules, no_filter)) as months:
        for month in months:
            alignment = align_month(month.articles(), month.first_day, rules)
            save_month(store, month, **vars(alignment))
    return list(map(str, months))
