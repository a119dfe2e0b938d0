import csv
import json
from datetime import date

import pyarrow.parquet as pq
import pytest
import yaml

from support.curation import fill
from support.news import story, triplet
from support.panels import reports, store_of
from support.warehouse import align, new_store
from triptych import Study, TriptychError
from triptych.config.settings import Settings
from triptych.tasks.export.reading import read_export
from triptych.tasks.export.rebuilding import restore_triplets

LONG = story("nyt", 0, words=1200).but(title="A long account of the vote", url="https://www.nytimes.com/politics/long")
ARTICLES = [*triplet(0), LONG, story("fox", 10), story("nyt", 10), story("fox", 20)]
SUMMARY = "The senators argued all night before they voted."


@pytest.fixture(scope="module")
def imported(tmp_path_factory):
    """Three events, imported with labels, with columns that hold text, and with names that the export has too."""
    store = new_store((folder := tmp_path_factory.mktemp("imported")) / "data")
    more = {"Topic": "budget", "=it's {x}": "1", "rank": "high", "author": "Ida Marsh", "slug": "short"}
    rows = [each.row() | more for each in ARTICLES]
    rows[0] |= {"summary": SUMMARY, "slug": ARTICLES[0].title.upper(), "print headline": "Budget passes"}
    (file := folder / "articles.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))
    (study := Study(store.data_dir)).import_articles(file)
    align(store)
    return study


def exported(study, file, *arguments, **options):
    count = study.export(file, *arguments, **options)
    return count, pq.read_table(file).to_pylist()


def test_events_have_all_their_articles_of_any_length(imported, tmp_path):
    count, rows = exported(imported, tmp_path / "events.parquet", "events")
    assert {(row["url"], row["title"], row["text"]) for row in rows} == {(a.url, a.title, a.text) for a in ARTICLES}
    stored = imported.sql("select event_id, article_id from event_articles").to_pylist()
    assert sorted(tuple(row.values()) for row in stored) == sorted((row["event_id"], row["article_id"]) for row in rows)
    assert (count, [row["event_articles"] for row in rows]) == (3, [4, 4, 4, 4, 2, 2, 1])
    datasheet = (tmp_path / "events.parquet.datasheet.md").read_text()
    for said in ("those of any length", "3 events (7 articles), published from 2019-03-20 to 2019-04-09", "| 7 | 7 |"):
        assert said in datasheet
    assert not any(word in datasheet for word in ("triplet", "would drop", "curator "))


def test_dates_and_a_limit_choose_whole_events_and_empty_outlets_are_not_listed(imported, tmp_path):
    _, rows = exported(imported, file := tmp_path / "e.parquet", "events", first_day="2019-03-21", limit=1)
    assert [row["event_first_day"] for row in rows] == [date(2019, 3, 30)] * 2
    datasheet = (tmp_path / "e.parquet.datasheet.md").read_text()
    assert "We gathered articles of Fox News and The New York Times, from" in datasheet
    assert "limited to the events that dated from 2019-03-21 or later" in datasheet
    assert exported(imported, file, "events", last_day="2019-03-30")[0] == 2


@pytest.mark.parametrize(
    "option", [{"status": "approved"}, {"min_confidence": 0}, {"sample": "a"}, {"format": "basil"}]
)
def test_what_only_candidates_have_is_refused(imported, tmp_path, option):
    with pytest.raises(TriptychError, match=r"does not go with `export events`|holds triplets"):
        imported.export(f"{tmp_path}/out/", "events", **option)
    assert not any(tmp_path.iterdir())


@pytest.mark.parametrize(("what", "rank"), [("events", "rank"), ("candidates", "imported_rank")])
def test_imported_columns_are_kept_but_carry_no_text_into_an_export_without_it(imported, tmp_path, what, rank):
    labels = {"topic": "budget", "it_s__x": "1", rank: "high", "byline": "Ida Marsh"}
    _, rows = exported(imported, tmp_path / "all.parquet", what)
    assert all(labels.items() <= row.items() for row in rows)
    assert {row["summary"] for row in rows} == {SUMMARY, None}
    _, rows = exported(imported, tmp_path / "share.parquet", what, text=False)
    assert all(labels.items() <= row.items() for row in rows)
    datasheet = (tmp_path / "share.parquet.datasheet.md").read_text()
    assert "are left out too: print_headline, slug and summary." in datasheet
    words = [SUMMARY, *(each.title for each in ARTICLES), *(each.text[:20] for each in ARTICLES)]
    assert not any(each.lower() in f"{rows}{datasheet}".lower() for each in words)


def test_basil_keeps_imported_columns_under_its_own_key(imported, tmp_path):
    imported.export(tmp_path / "basil", "candidates", format="basil")
    files = [json.loads(path.read_text()) for path in tmp_path.glob("basil/articles/*/*")]
    assert {file["triptych"]["imported-columns"]["topic"] for file in files} == {"budget"}


@pytest.mark.parametrize("form", ["csv", "jsonl"])
def test_a_card_names_the_data_file_and_types_every_column(imported, tmp_path, form):
    """Otherwise `datasets` reads the study file as data too, and guesses types from the first rows."""
    imported.export(f"{tmp_path}/", "candidates", format=form)
    card = yaml.safe_load((tmp_path / "README.md").read_text().split("---\n")[1])
    with (tmp_path / card["configs"][0]["data_files"][0]["path"]).open(encoding="utf-8-sig") as stream:
        columns = next(csv.reader(stream)) if form == "csv" else list(json.loads(next(stream)))
    types = {feature["name"]: feature.get("dtype") for feature in card["configs"][0]["features"]}
    assert list(types) == columns
    assert (types["article_id"], types["position"], types["confidence"]) == ("string", "int64", "float64")
    assert types["date"] == ("string" if form == "csv" else "date32")


def test_a_study_of_two_panels_shares_its_events_for_a_rebuild(tmp_path):
    (tmp_path / "sender").mkdir()
    fill(store := store_of(tmp_path / "sender", "right=anvil+beacon,crier"), reports(0)[:2])
    assert Study(store.data_dir).export(f"{tmp_path}/share/", "events", format="csv", text=False) == 1
    corpus = read_export(tmp_path / "share", Settings(data_dir=tmp_path / "new"))
    assert sorted(each.url for each in corpus.articles) == sorted(each.url for each in reports(0)[:2])
    assert not +restore_triplets(store, corpus.articles, {})
    assert "Beacon" not in (tmp_path / "share" / "README.md").read_text()
