import pytest

from support.curation import approve_stories, undo
from support.news import story
from support.product import rows
from support.releases import bring_in, combined, split, unpacked, zipped
from support.warehouse import OUTLETS, land
from triptych.config.study import StudySettings
from triptych.tasks.basil.reading import read_release
from triptych.warehouse.annotation.entries import NewSheet, open_sheets, record_step
from triptych.warehouse.curation.descriptions import Description, describe
from triptych.warehouse.curation.entities import merge_entity

TABLES = ("articles", "decisions", "descriptions", "spellings", "sheets", "spans", "answers")


@pytest.fixture
def first(tmp_path):
    return zipped(tmp_path / "release-1.zip", combined())


@pytest.fixture
def second(tmp_path):
    return unpacked(tmp_path / "release-2", split())


def everything(store):
    return [rows(store, f"from {name} order by all") for name in ("funnel", *(f"stored_{each}" for each in TABLES))]


def test_the_command_imports_a_release_and_its_leanings(triptych, first, tmp_path):
    (leanings := tmp_path / "leanings.csv").write_text("entity,leaning\nMaren Voss,liberal\n")
    assert triptych("import", leanings, first).stdout.splitlines()[:2] == [
        f"{first}: triplets: 2 imported; gold spans: 8, 4 with mended offsets.",
        f"{leanings}: 1 leanings imported, 0 rows left out.",
    ]
    assert triptych.rows("select verdict <> 'kept', source, count(*) from articles group by all") == [
        (True, "import", 6)
    ]
    assert triptych.rows("select distinct approved_by, origin from triplets") == [
        ("BASIL annotators A and C (imported)", "basil")
    ]
    assert triptych.rows("select distinct text from gold_spans order by all") == [
        ("Her brother was fined",),
        ("no plan",),
        ("stormed out",),
        ("“She has no plan,”",),
    ]


def test_a_foreign_zip_gets_one_line_and_leaves_nothing(triptych, tmp_path):
    assert "is not a BASIL release" in triptych.error("import", zipped(tmp_path / "photos.zip", {"a.jpg": ""}))
    assert not triptych.data_dir.exists()


def test_importing_twice_changes_nothing_even_after_a_merge(store, second):
    bring_in(store, second)
    with store.writing() as session:
        merge_entity(session, "Maren Voss", "Senator Voss", "Ada")
    before = everything(store)
    assert bring_in(store, second).counts["triplets_unchanged"] == 2
    assert everything(store) == before


def test_the_release_imported_last_stands(store, first, second):
    bring_in(store, first)
    assert bring_in(store, second).counts["triplets_updated"] == 2
    counts = "select (select count(*) from articles), (select count(*) from triplets), count(*) from gold_spans"
    assert rows(store, counts) == [(6, 2, 10)]
    bring_in(store, first)
    assert rows(store, counts) == [(6, 2, 8)]


def test_what_people_have_done_since_stands(store, first, second):
    bring_in(store, first)
    undone, settled = (triplet.members for triplet in read_release(first, StudySettings()))
    with store.writing() as session:
        undo(session, undone, "Ada")
        describe(session, settled.candidate_id, Description("In Ada's words"), "Ada")
        open_sheets(session, [sheet := NewSheet("adjudicated", settled.candidate_id)], "Ada")
        record_step(session, [sheet.sheet_id], "finish", "Ada")
    one, other = bring_in(store, second).warnings
    assert f"Ada has undone {undone.candidate_id}" in one
    assert "was adjudicated here" in other
    assert rows(store, "select main_event from triplets") == [("In Ada's words",)]
    assert rows(store, "select count(*) from gold_spans") == [(0,)]


@pytest.mark.parametrize(("shared", "told"), [(1, "which has one of its articles"), (3, "with other sentences")])
def test_a_curators_triplet_of_the_same_articles_stands(store, second, shared, told):
    urls = [article.url for article in read_release(second, StudySettings())[0].articles]
    own = [story(outlet.key, 0) for outlet in OUTLETS]
    own[:shared] = [each.but(url=url) for each, url in zip(own[:shared], urls, strict=False)]
    land(store, own)
    approve_stories(store, own)
    (warning,) = bring_in(store, second).warnings
    assert told in warning
    assert rows(store, "select approved_by from triplets order by all") == [("Ada",), ("BASIL annotators (imported)",)]
    assert rows(store, "select count(*) from gold_spans") == [(5,)]
