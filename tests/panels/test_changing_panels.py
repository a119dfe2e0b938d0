import re

import pytest

from support.analysts import published
from support.common_crawl import CommonCrawl
from support.curation import approve_stories, copy_of, members_for, reject, undo
from support.news import story
from support.panels import PANELS, outlets_file, reports
from support.product import rows
from support.sheets import write_sheet
from support.studies import study_on
from support.warc import warc
from support.warehouse import align
from triptych import TriptychError
from triptych.config.settings import Settings
from triptych.warehouse.curation.decision_log import approve, restore
from triptych.warehouse.curation.decisions import FrozenArticle, Members, decision_in_force
from triptych.warehouse.publishing import publish
from triptych.warehouse.study import intended_study, save_study

WORK = ("decisions", "triplets", "triplet_entities", "annotations", "annotator_spans", "gold_spans", "span_agreement")


def change(store, panels):
    save_study(store.data_dir, intended_study(Settings(data_dir=store.data_dir, panels=panels)))


def refusal(store, panels):
    with pytest.raises(TriptychError, match="would orphan") as refused:
        change(store, panels)
    return str(refused.value)


def work(store):
    return {view: rows(store, f"from {view} order by all") for view in WORK}


def test_work_outlives_adding_renaming_and_dropping_an_unused_outlet(annotated, tmp_path):
    store = copy_of(annotated, tmp_path / "data")
    before = work(store)
    change(store, "red=fox+beacon+anvil,crier,blue=flare+echo+dial")
    align(store)
    assert work(store) == before
    approved = "select red_outlet, crier_outlet, blue_outlet from candidates where status = 'approved' order by all"
    assert rows(store, approved) == [("anvil", "crier", "echo"), ("beacon", "crier", "flare")]


def test_the_views_by_panel_come_and_go_with_panels_of_several_outlets(store):
    for panels, expected in (("anvil,crier,echo", []), (PANELS, [(0,)])):
        change(store, panels)
        publish(store)
        assert published(store, "select 0 from duckdb_views() where view_name = 'panel_statistics'") == expected
    assert published(store, "from duckdb_columns() where not internal and comment is null") == []


def test_renaming_a_panel_keeps_the_candidates(store):
    before = rows(store, "from candidates order by rank")
    change(store, PANELS.replace("right", "red"))
    assert rows(store, "from candidates order by rank") == before != []


@pytest.mark.parametrize(
    ("wanted", "offered"),
    [
        ("anvil,dial,echo", "anvil,centre=crier+dial,echo"),
        ("red=beacon+fox,crier,flare", "red=anvil+beacon+fox,crier,left=echo+flare"),
        ("echo,crier,anvil", "anvil,crier,echo"),
        ("anvil,crier", "anvil,crier,left=echo"),
        ("centre=fox,nyt,hpo", "first=anvil+nyt,centre=crier+fox,third=echo+hpo"),
        ("left=vox,centre=ap,right=fox", "right=anvil+fox,centre=crier+ap,left=echo+vox"),
        ("blue=echo+salon.com,crier,red=anvil+fox", "red=anvil+fox,crier,blue=echo+salon.com"),
    ],
)
def test_a_refusal_offers_panels_that_are_allowed(store, wanted, offered):
    approve_stories(store, reports(0))
    assert f"--panels {offered}," in refusal(store, wanted)
    assert rows(store, "select count(*) from outlets") == [(6,)]
    change(store, offered)
    assert rows(store, "select outlet from triplet_articles order by position") == [("anvil",), ("crier",), ("echo",)]


def test_a_refusal_does_not_guess_which_decided_outlet_a_new_name_should_hold(store):
    approve_stories(store, reports(0))
    message = refusal(store, "blue=vox,grey=ap,red=fox")
    assert "--panels" not in message
    assert f"{PANELS} in that order" in message


def test_undoing_frees_an_outlet_and_its_candidate_then_leaves(store):
    members = members_for(store, reports(2))
    with store.writing() as session:
        reject(session, members, "Ada")
    moved = "beacon,crier,left=echo+dial"
    assert "or undo those decisions" in refusal(store, moved)
    with store.writing() as session:
        withdrawn = decision_in_force(session, members.candidate_id)
        undo(session, members, "Ada")
    change(store, moved)
    for view in ("candidates", "candidate_articles", "queued_candidates"):
        assert rows(store, f"from {view}") == []
    with pytest.raises(TriptychError, match="one article each"), store.writing() as session:
        restore(session, withdrawn, "Ada")
    change(store, PANELS)
    assert rows(store, "select candidate_id, status from candidates") == [(members.candidate_id, "pending")]


def test_an_imported_triplet_holds_its_outlets_and_so_does_an_annotation_after_an_undo(store):
    own = [FrozenArticle(key, key, "", "A vote", None, "Yes.", [(0, 4)]) for key in ("beacon", "dial", "flare")]
    members, without_dial = Members("beacon", "dial", "flare"), PANELS.replace("+dial", "")
    with store.writing() as session:
        approve(session, own, "Import", origin="basil")
    assert "dial is in panel 2 of 1 " in refusal(store, without_dial)
    write_sheet(store, members, "Ben", [])
    with store.writing() as session:
        undo(session, members, "Ada")
    assert "undo" not in refusal(store, without_dial)


def test_a_new_outlet_costs_only_its_own_requests(tmp_path):
    pages = [story(outlet, event).page() for outlet in ("anvil", "beacon", "crier", "echo") for event in range(2)]
    with CommonCrawl({"CC-MAIN-2019-13": pages}) as server:

        def run(panels):
            server.log.clear()
            study = study_on(tmp_path / "data", server, panels=panels, outlets=outlets_file(tmp_path))
            study.run("2019-03-20", "2019-03-27")
            listed = {re.search(r"url=(?:www\.)?(\w+)", each.target)[1] for each in server.requests("-index")}
            picks = study.sql("select columns('_outlet$') from candidates where is_paper_pick").to_pylist()
            return listed, len(server.requests(".warc.gz")), {tuple(row.values()) for row in picks}

        assert run("anvil,crier,echo") == ({"anvil", "crier", "echo"}, 6, {("anvil", "crier", "echo")})
        assert run("beacon,crier,echo") == ({"beacon"}, 2, {("beacon", "crier", "echo")})
        assert run("echo,crier,right=anvil+beacon")[:2] == (set(), 0)


def test_a_new_outlet_has_only_its_own_pages_of_an_archive_read(tmp_path):
    (file := tmp_path / "own.warc.gz").write_bytes(
        warc([story(outlet, 0).page() for outlet in ("anvil", "beacon", "crier", "echo")])
    )

    def run(panels):
        return study_on(tmp_path / "data", panels=panels, outlets=outlets_file(tmp_path)).run(warc=file).counts

    assert run("anvil,crier,echo")["pages_extracted"] == 3
    assert run("right=anvil+beacon,crier,echo")["pages_extracted"] == 1
    assert run("beacon,crier,echo") == {"months_aligned": 1, "events_compared": 1}
    read = "select outlet, count from funnel where stage = 'read' and reason = 'extracted' order by all"
    assert study_on(tmp_path / "data").sql(read).to_pydict() == {
        "outlet": ["anvil", "beacon", "crier", "echo"],
        "count": [1] * 4,
    }
