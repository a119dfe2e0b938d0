import csv
import json
from datetime import date

import pytest

from support.news import stories, story, write_jsonl
from support.product import rows
from support.warehouse import land
from triptych import Study

ARTICLE = story("fox", 0)


def test_imported_articles_align_and_the_study_remembers_its_limits(served):
    short = story("fox", 2, words=100)
    write_jsonl(served.folder / "own.jsonl", [*stories(2), short])
    assert "7 articles imported (7 added" in served("import", "own.jsonl").stdout
    firsts = "select count(distinct fox_url) from candidates"
    served("align", "--no-filter")
    assert served.rows(firsts) == [(3,)]
    assert served.rows("select url, evidence from articles where verdict = 'too_short'") == [(short.url, "100 words")]
    assert "min_words from 200 to 50" in served("align", "--min-words", 50).stderr
    assert served("import", "own.jsonl").stderr == ""
    assert "nothing was new" in served("align").stdout
    assert served.rows(firsts) == [(3,)]


def test_rows_that_cannot_be_used_are_told_by_cause_and_listed_in_a_file(triptych):
    good = ARTICLE.row()
    undated = [json.dumps(good | {"date": f"March {year}"}) for year in range(1990, 2020)]
    (triptych.folder / "own.jsonl").write_text("\n".join([json.dumps(good), "", "{broken", *undated]))
    done = triptych("import", "own.jsonl")
    dates, broken, listing = done.stderr.splitlines()
    assert "line 4 is left out, and 29 more" in dates
    assert "line 3" in broken
    assert "31 rows left out" in done.stdout
    with open(listing.rpartition(" ")[2].rstrip("."), encoding="utf-8-sig") as stream:  # noqa: PTH123
        assert [int(row["line"]) for row in csv.DictReader(stream)] == list(range(3, 34))
    assert triptych.rows("select url, source, source_offset from articles") == [(good["url"], "import", 1)]


def test_a_file_with_nothing_usable_is_an_error(triptych):
    (triptych.folder / "own.jsonl").write_text('{"link": "https://www.foxnews.com/a"}\n')
    assert "line 1: it has no title, date, text" in triptych.error("import", "own.jsonl")


def test_a_rebuilt_political_model_decides_imports_until_it_is_taken_back(triptych):
    labels = [f"Story {n},{'apples pears' if n % 2 else 'senate vote'} {n},{bool(n % 2)}" for n in range(40)]
    (triptych.folder / "labels.csv").write_text("\n".join(["title,text,is_political", *labels]))
    assert "precision 100.0%" in triptych("train-politics", "labels.csv", "--output", "fruit.npz").stdout
    file = write_jsonl(triptych.folder / "own.jsonl", [story("hpo", 0).but(title="Apples", text="apples pears")])
    for model, is_political in [(triptych.folder / "fruit.npz", True), (None, True), ("bundled", False)]:
        Study(triptych.data_dir, politics_model=model).import_articles(file)
        assert triptych.rows("select is_political from articles") == [(is_political,)]


@pytest.fixture
def bring(store):
    def bring(*articles, **options):
        (report,) = Study(store.data_dir).import_articles(list(articles), **options)
        return report.added, report.replaced, report.unchanged, len(report.left_out)

    return bring


@pytest.mark.parametrize("source", ["archive", "import"])
def test_a_shorter_copy_takes_the_place_of_a_whole_one_only_when_told_to(store, bring, source):
    land(store, [ARTICLE], source=source)
    for opening in (ARTICLE.text[:300], ARTICLE.text.partition("\n")[0], ARTICLE.text[:-200].rstrip(". ") + "…"):
        assert bring(ARTICLE.but(text=opening).row()) == (0, 0, 0, 1)
    assert rows(store, "select text from articles") == [(ARTICLE.text,)]
    assert bring(ARTICLE.but(text="Short.").row(), replace=True) == (0, 1, 0, 0)
    land(store, [ARTICLE], source="archive", revision="2")
    assert rows(store, "select text from articles") == [("Short.",)]


def test_a_fuller_page_stands_whether_it_comes_before_or_after_an_opening(store, bring):
    bring(ARTICLE.but(text=ARTICLE.text[:300]).row())
    land(store, [ARTICLE], source="archive")
    assert rows(store, "select text from articles") == [(ARTICLE.text,)]


@pytest.mark.parametrize("url", [ARTICLE.url, None])
def test_a_later_import_corrects_an_earlier_one(store, bring, url):
    first = ARTICLE.row() | {"url": url, "outlet": "fox", "title": "A typo", "date": "2019-02-07"}
    trimmed = first | {"text": ARTICLE.text.rpartition("\n")[0]}
    corrected = trimmed | {"title": "The title", "date": "2019-03-21"}
    outcomes = [bring(row) for row in (first, trimmed, corrected, corrected)]
    assert outcomes == [(1, 0, 0, 0), (0, 1, 0, 0), (0, 1, 0, 0), (0, 0, 1, 0)]
    stored = rows(store, "select url, title, published_on, text from articles")
    assert stored == [(url, "The title", date(2019, 3, 21), trimmed["text"])]


@pytest.mark.parametrize(
    "url", ["N/A", "", "https://www.nytimes.com/", "https://library.example/view.aspx", "https://nytimes.com/a-b-c#{}"]
)
def test_articles_without_an_address_of_their_own_are_each_stored(store, bring, url):
    articles = [story("nyt", n).row() | {"url": url.format(n), "outlet": "New York Times"} for n in range(5)]
    assert bring(*articles[:3]) == (3, 0, 0, 0)
    assert bring(*articles[3:], *articles, articles[0]) == (2, 0, 3, 3)
    assert rows(store, "select count(distinct text) from articles where outlet = 'nyt'") == [(5,)]


def test_different_articles_under_one_articles_address_are_each_stored(store, bring):
    assert bring(*(story("fox", n).but(url=ARTICLE.url).row() for n in range(3))) == (3, 0, 0, 0)
