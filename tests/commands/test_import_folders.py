import json
import os
import zipfile
from datetime import timedelta
from itertools import permutations

import pytest

from support.exports import WRITERS, Document, docx, nexis_lines, zipped
from support.news import stories, story
from support.product import rows
from support.warehouse import align, land, new_store
from triptych import Study, TriptychError
from triptych.tasks.sources.article_files import files

PAGE = story("nyt", 0, words=400)
WEB = Document(PAGE.title, PAGE.day, PAGE.text, section="US; politics", is_print=False)
PRINT = WEB.but(
    title="Senate Acts", day=PAGE.day + timedelta(19), text=f"''{PAGE.text}'' -- and so it ended.", is_print=True
)
KEPT = "select title, published_on from articles where outlet = 'nyt' and verdict = 'kept'"


def document_of(article, **changes):
    return Document(article.title, article.day, article.text).but(**changes)


def saved(folder, contents):
    for age, (name, content) in enumerate(contents.items()):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
        os.utime(folder / name, (age, age))
    return folder


def bring(store, *documents, name="nexis.DOCX"):
    path = store.data_dir.parent / f"{len(list(store.data_dir.parent.iterdir()))}-{name}"
    path.write_bytes(WRITERS[name](documents))
    return Study(store.data_dir).import_articles(path)[0]


DOWNLOAD = {
    **{f"Story ({n}).DOCX": docx(nexis_lines([document_of(story("nyt", n))], cover=False)) for n in range(2)},
    "Files (2)_doclist.DOCX": docx(["1. Story", "2. Story"]),
    "Damaged.DOCX": b"PK\x03\x04",
    "more.zip": zipped({"2019_fox.json": json.dumps(story("fox", 0).row(), indent=2)}),
    "__MACOSX/._Story (0).DOCX": b"",
    "photo.jpg": b"",
}


@pytest.mark.parametrize("as_zip", [False, True])
def test_a_folder_or_zip_gives_all_that_it_can_and_names_the_rest(store, tmp_path, as_zip):
    path = saved(tmp_path, {"all.ZIP": zipped(DOWNLOAD)}) / "all.ZIP" if as_zip else saved(tmp_path / "all", DOWNLOAD)
    first, again = Study(store.data_dir).import_articles(path, path)
    damaged, titles = first.warnings
    assert (first.added, again.unchanged, "Damaged.DOCX" in damaged, "list of results" in titles) == (3, 3, True, True)
    assert rows(store, "select source_file from articles where outlet = 'fox'") == [(f"{path}/more.zip/2019_fox.json",)]
    assert rows(store, "select sum(count) from funnel where reason = 'imported'") == [(3,)]


def test_files_that_are_named_together_are_one_source_and_a_damaged_one_is_an_error(store, tmp_path):
    named = sorted(saved(tmp_path / "all", DOWNLOAD).glob("*.DOCX"))
    with pytest.raises(TriptychError, match=r"Not all of the 4 files.*Damaged\.DOCX"):
        Study(store.data_dir).import_articles(*named)
    (report,) = Study(store.data_dir).import_articles(*named[1:])
    assert report.summary.startswith("3 files: 2 articles imported (0 added")


@pytest.mark.parametrize("url", [PAGE.url, None])
def test_a_later_file_of_a_folder_corrects_an_earlier_one(store, tmp_path, url):
    row = PAGE.row() | {"url": url, "outlet": "nyt"}
    contents = {"z.jsonl": json.dumps(row | {"title": "A typo"}), "a.jsonl": json.dumps(row)}
    (report,) = Study(store.data_dir).import_articles(saved(tmp_path / "all", contents))
    assert (report.added, report.replaced, rows(store, "select title from articles")) == (1, 1, [(PAGE.title,)])


@pytest.mark.parametrize("name", ["a.zip", "a.docx", "a.xlsx"])
def test_an_archive_past_the_limit_is_refused_before_it_is_unpacked(store, tmp_path, monkeypatch, name):
    monkeypatch.setattr(files, "MOST_UNPACKED_MEGABYTES", 1)
    with pytest.raises(TriptychError, match="would unpack to 2 MB"):
        Study(store.data_dir).import_articles(saved(tmp_path, {name: zipped({"a.txt": " " * 2_000_000})}) / name)


@pytest.mark.filterwarnings("ignore:Duplicate name")
def test_members_of_one_name_are_all_read(store, tmp_path):
    with zipfile.ZipFile(tmp_path / "a.zip", "w") as archive:
        for number, name in enumerate(["a.jsonl", "a.jsonl", "a (2).jsonl", "...and more.jsonl"]):
            archive.writestr(name, json.dumps(story("fox", number).row()))
    assert Study(store.data_dir).import_articles(tmp_path / "a.zip")[0].added == 4


def test_a_linked_folder_is_read_once_and_a_broken_link_is_named(store, tmp_path):
    names = ["all/a.jsonl", "far/b.jsonl", "unlinked/c.jsonl"]
    saved(tmp_path, {name: json.dumps(story("fox", number).row()) for number, name in enumerate(names)})
    links = {"all/more": "far", "all/again": "far", "far/back": "all", "all/up": "", "all/old": "gone"}
    for link, target in links.items():
        (tmp_path / link).symlink_to(tmp_path / target)
    (report,) = Study(store.data_dir).import_articles(tmp_path / "all")
    (warning,) = report.warnings
    assert (report.imported, "all/old is a link that leads to no file" in warning) == (2, True)


def test_a_document_that_is_read_again_with_another_text_replaces_itself(store, tmp_path):
    for text in (f"{PAGE.text}\nA closing line that better rules remove.", PAGE.text):
        path = saved(tmp_path, {"a.docx": WRITERS["nexis.DOCX"]([document_of(PAGE, text=text)])}) / "a.docx"
        (report,) = Study(store.data_dir).import_articles(path)
    assert (report.replaced, rows(store, "select text from articles")) == (1, [(PAGE.text,)])


def test_other_publications_are_counted_by_name(store):
    names = ["The Times (London)", "The New York Times", "The Times (London)", "The Island Courier"]
    report = bring(store, *(document_of(story("nyt", n), publication=name) for n, name in enumerate(names)))
    assert (report.added, len(report.left_out)) == (1, 3)
    assert "The Times (London) (2), The Island Courier (1). To take a publication" in report.warnings[0]


def test_a_bundled_outlet_that_is_not_in_the_study_is_offered(tmp_path):
    with pytest.raises(TriptychError, match="Add nyt to --panels"):
        bring(new_store(tmp_path / "data", panels="fox,hpo"), PRINT)


def test_the_command_maps_columns(triptych):
    (triptych.folder / "own.csv").write_text(f"Where,Head,When,Story\n{PAGE.url},A,2019-03-20,Words.\n")
    assert "--column date=HEADING" in triptych.error("import", "own.csv")
    triptych("import", "own.csv", "--column", "url=Where", "--column", "date=When", "--column", "text=Story")
    assert triptych.rows("select url, title, text from articles") == [(PAGE.url, "A", "Words.")]


@pytest.mark.parametrize("order", list(permutations(["print", "web", "page"])), ids="-".join)
def test_twins_align_once_on_the_web_day_in_any_order(store, order):
    land(store, [each for each in stories(1) if each.outlet != "nyt"], source="archive")
    for count, copy in enumerate(order, 1):
        if copy == "page":
            land(store, [PAGE], source="archive")
        else:
            bring(store, {"print": PRINT, "web": WEB}[copy])
        assert rows(store, KEPT) == [
            (PRINT.title, PRINT.day) if order[:count] == ("print",) else (PAGE.title, PAGE.day)
        ]
    align(store)
    assert rows(store, "select nyt_url from candidates") == [(PAGE.url,)]
    assert rows(store, "select count(*), count(duplicate_of) from articles where outlet = 'nyt'") == [(3, 2)]


@pytest.mark.parametrize(
    "page_text",
    [PAGE.text + "\n" + story("nyt", 5, words=700).text, "\n".join(PAGE.text.split("\n")[:3])],
    ids=["too_long", "opening"],
)
def test_a_printed_copy_aligns_on_the_web_day_where_its_page_cannot(store, page_text):
    bring(store, PRINT, name="factiva.html")
    land(store, [PAGE.but(text=page_text)], source="archive")
    assert rows(store, KEPT) == [(PRINT.title, PAGE.day)]


def test_a_row_without_an_address_is_a_twin_of_its_page_until_the_page_changes(store):
    Study(store.data_dir).import_articles([{"outlet": "nyt", "title": "Mine", "date": PRINT.day, "text": PAGE.text}])
    land(store, [PAGE], source="archive")
    assert rows(store, "select published_on, own_day, verdict from articles where title = 'Mine'") == [
        (PAGE.day, PRINT.day, "duplicate")
    ]
    land(store, [PAGE.but(text=story("nyt", 7).text)], source="archive", revision="2")
    assert sorted(rows(store, KEPT)) == [("Mine", PRINT.day), (PAGE.title, PAGE.day)]


def test_shared_background_another_outlet_or_another_season_makes_no_twin(store):
    later = PRINT.but(text="\n".join([*PAGE.text.split("\n")[:3], story("nyt", 3).text]))
    land(store, [PAGE, story("fox", 4)], source="archive")
    bring(store, later, PRINT.but(text=story("fox", 4).text), PRINT.but(day=PAGE.day + timedelta(200)))
    assert rows(store, "select count(*) from articles where published_on = own_day and verdict = 'kept'") == [(3,)]


def test_a_document_loses_the_appeals_that_a_crawled_page_loses_and_is_still_known_for_opinion(store):
    above = "[Sign up for the Ferry Letter, in your inbox each week.]"
    below = "Follow The New York Times Opinion section on Facebook."
    bring(store, WEB.but(text=f"{above}\n{WEB.text}\n{below}"))
    assert rows(store, "select text, is_editorial from articles") == [(WEB.text, True)]


def test_masked_texts_are_imported_with_a_warning(store, tmp_path):
    masked = PAGE.row() | {"text": f"{PAGE.text} It was @ @ @ @ @ @ @ at last."}
    path = saved(tmp_path, {"a.json": json.dumps([masked, story("nyt", 1).row()])}) / "a.json"
    (report,) = Study(store.data_dir).import_articles(path)
    (warning,) = report.warnings
    assert (report.imported, "masked texts: in 1 of its 2 articles" in warning) == (2, True)


def test_a_copy_that_is_only_trimmed_replaces_an_untrimmed_one(store, tmp_path):
    links = "".join(f"\nRelated: Ferry number {n} has left the harbour at last" for n in range(30))
    land(store, [untrimmed := PAGE.but(text=PAGE.text + links)], source="import")
    (report,) = Study(store.data_dir).import_articles(
        saved(tmp_path, {"a.json": json.dumps([untrimmed.row()])}) / "a.json"
    )
    assert (report.replaced, rows(store, "select text from articles")) == (1, [(PAGE.text,)])
