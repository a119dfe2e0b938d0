import json

import pytest

from support.common_crawl import CommonCrawl, Response
from support.curation import approve_stories, fill, undo
from support.news import story, triplet
from support.product import rows
from triptych.config.errors import TriptychError
from triptych.config.fingerprint import text_sha256
from triptych.config.settings import Settings
from triptych.config.study import StudySettings
from triptych.tasks.export.reading import read_export, read_exported_articles
from triptych.tasks.export.rebuilding import FoundText, restore_triplets
from triptych.warehouse.exporting import known_text

FROZEN = "select * exclude (title) from triplet_articles where published_on < '2019-03-25' order by all"


class WithLookUp(CommonCrawl):
    def _listing(self, rows, query):
        assert query["matchType"] == "exact"
        if found := [row for row in rows if row["url"] == query["url"]]:
            return Response(200, "".join(f"{json.dumps(row)}\n" for row in found).encode())
        return Response(404, json.dumps({"message": f"No Captures found for: {query['url']}"}).encode())


def shared(study, file):
    study.triptych("export", "--no-text", "--output", file)
    return file


def test_a_colleague_rebuilds_what_the_index_still_has(study, served, tmp_path):
    file = shared(study, tmp_path / "share.csv")
    sent = tmp_path / "share.csv.study.json"
    sent.write_text(json.dumps(json.loads(sent.read_text()) | {"max_words": 900}))
    (fox, nyt, hpo), (right, withdrawn, changed) = study.first, study.second
    fuller = nyt.but(text=f"{nyt.text}\nThe governor added a later remark on the vote.")
    crawls = {
        "CC-MAIN-2019-13": [each.page() for each in (fox, fuller, hpo, right, changed.but(text=changed.text[100:]))],
        "CC-MAIN-2019-18": [each.page(30) for each in (nyt, fox)],
        "CC-MAIN-2021-04": [],
        "CC-MAIN-2020-24": [],
    }
    with WithLookUp(crawls) as server:
        served.use(server)
        first = served("rebuild", file)
        assert len(server.requests(".warc.gz")) == 6
        asked = len(server.log)
        again = served("rebuild", file).stdout
        assert len(server.log) == asked

    assert "no candidate" not in first.stderr
    for output in (first.stdout, again):
        problems = {tuple(line.split()) for line in output.splitlines() if "https://" in line}
        assert problems == {("missing", withdrawn.url), ("differs", changed.url)}
    assert "Triplets restored: 1" in first.stdout
    assert "Triplets already approved: 1" in again
    assert served.rows("select max_words from settings") == [(900,)]
    assert served.rows(FROZEN) == rows(study.store, FROZEN)
    assert served.rows("select main_event, approved_by from triplets") == [("The budget passes", "Ada")]
    assert served.rows("from triplet_entities order by all") == rows(study.store, "from triplet_entities order by all")


def test_an_imported_copy_of_the_very_text_counts_whatever_its_id(store):
    fill(store, [own := story("nyt", 0)])
    with store.reading() as session:
        found = [known_text(session, "another id", text_sha256(own.text), outlet) for outlet in ("nyt", "fox")]
    assert (found[0]["text"], found[1]) == (own.text, None)


def test_every_format_reads_alike(study, tmp_path):
    one, *others = (
        read_exported_articles(shared(study, tmp_path / f"share.{suffix}"), StudySettings())
        for suffix in ("csv", "jsonl", "parquet")
    )
    assert len(one) == 6
    assert others == [one, one]


def test_an_export_of_release_0_1_0_has_no_study_file_and_no_panel(tmp_path):
    row = {"candidate_id": "1", "url": triplet(0)[0].url, "date": "2019-03-20", "text_sha256": "0" * 64}
    (file := tmp_path / "share.jsonl").write_text(json.dumps(row))
    corpus = read_export(file, Settings(data_dir=tmp_path / "data", max_words=900))
    assert ([each.outlet for each in corpus.articles], corpus.study.rules.max_words) == (["fox"], 900)


def test_the_colleagues_own_decisions_stand(study, store, tmp_path):
    articles = read_exported_articles(shared(study, tmp_path / "share.jsonl"), StudySettings())
    stories = {each.url: each for each in study.first + study.second}
    texts = {each.key: FoundText("", stories[each.url].text, each.text_sha256) for each in articles}
    fill(store, [*stories.values(), other := story("hpo", 11)])
    approve_stories(store, [*study.second[:2], other], "Cy")
    members = approve_stories(store, study.first, "Cy")
    with store.writing() as session:
        undo(session, members, "Cy")
    assert +restore_triplets(store, articles, texts) == {"triplets_decided_otherwise": 2}
    assert rows(store, "select approved_by from triplets") == [("Cy",)]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"text_sha256": "abc"}, "64 hex digits"),
        ({"url": "https://example.org/a"}, "none of your outlets"),
        ({"date": "03/04/2019"}, "day-first"),
        ({"entities": "Maren Voss"}, "entities"),
        ({"entities": [{"name": "Maren Voss", "leaning": "left"}]}, "leaning"),
    ],
)
def test_a_bad_row_is_named(tmp_path, change, cause):
    row = {"candidate_id": "1", "url": triplet(0)[0].url, "date": "2019-03-20", "text_sha256": "0" * 64}
    (file := tmp_path / "share.jsonl").write_text(f"{json.dumps(row)}\n{json.dumps(row | change)}\n")
    with pytest.raises(TriptychError, match=f"line 2: .*{cause}"):
        read_exported_articles(file, StudySettings())
