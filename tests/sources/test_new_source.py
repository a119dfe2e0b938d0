"""A source that is nothing but this module's two classes and an entry in the registry."""

import sys
from dataclasses import dataclass

import pytest

from support.news import story, triplet
from support.studies import study_on
from triptych import TriptychError
from triptych.tasks.ingestion.incoming import ReadyArticle
from triptych.tasks.sources.page import Page, Skipped
from triptych.tasks.sources.registry import SOURCES, SourceEntry
from triptych.tasks.sources.source import BatchSource

WEEK = "2019-03-20", "2019-03-27"


@dataclass(frozen=True)
class Shelf:
    event: int
    location, size = "the library", 1000

    @property
    def identity(self):
        return f"shelf {self.event}"

    def read(self, outlets, client):
        fox, nyt, hpo = triplet(self.event)
        for each in (fox, nyt, story("gazette", self.event)):
            yield Page(each.url, each.page()[1].encode())
        yield ReadyArticle(1, f"{self.event:016}", "hpo", hpo.url, hpo.title, hpo.day, hpo.text)
        yield Skipped("on_loan", fox.url)


class Library(BatchSource):
    name = "library"

    def batches(self, run):
        return [Shelf(event) for event in (0, 1, 30)]


def test_a_listed_source_is_estimated_read_once_counted_and_named_in_the_methods(tmp_path, monkeypatch):
    study = study_on(tmp_path / "data")
    with pytest.raises(TriptychError, match="There is no source 'library'"):
        study.run(*WEEK, source="library")
    monkeypatch.setitem(sys.modules, "toy_source", sys.modules[__name__])
    monkeypatch.setitem(SOURCES, "library", SourceEntry("a toy library", "toy_source:Library"))

    assert study.estimate(*WEEK, source="library").bytes == 3000
    assert study.run(*WEEK, source="library").counts["pages_extracted"] == 6
    assert not study.run(*WEEK, source="library").counts
    assert len(study.sql("from candidates where is_paper_pick")) == 2
    assert study.sql("select distinct source from articles").to_pylist() == [{"source": "library"}]
    funnel = study.sql("select reason, sum(count)::int from funnel where stage = 'read' group by all").to_pydict()
    assert dict(zip(*funnel.values(), strict=True)) == {
        "extracted": 6,
        "out_of_dates": 3,
        "other_site": 3,
        "on_loan": 3,
    }
    study.export(f"{tmp_path}/corpus/", "candidates")
    assert "from a toy library" in next((tmp_path / "corpus").glob("*.md")).read_text(encoding="utf-8")
    with pytest.raises(TriptychError, match="--triplets does not go with library"):
        study.run(*WEEK, source="library", triplets=1)
