from concurrent.futures import ThreadPoolExecutor
from datetime import date

import pytest

from support.curation import approve_stored, approve_stories, copy_of, fill, members_for, reject, undo
from support.news import stories, story, triplet
from support.product import rows
from support.warehouse import align, land, new_store
from triptych.config.alignment import AlignmentRules
from triptych.config.errors import TriptychError
from triptych.tasks.curation.deciding import ShownCandidate
from triptych.warehouse.curation.articles import Correction, correct
from triptych.warehouse.curation.cards import load_card
from triptych.warehouse.curation.decision_log import approve
from triptych.warehouse.curation.decisions import Conflict, FrozenArticle, Members
from triptych.warehouse.curation.descriptions import Description, MainEntity, describe, description_of
from triptych.warehouse.curation.entities import detach_spelling, merge_entity

MIXED = [story("fox", 0), story("nyt", 1), story("hpo", 2)]


@pytest.fixture(scope="module")
def three_events(tmp_path_factory):
    store = new_store(tmp_path_factory.mktemp("three-events"))
    fill(store, stories(3))
    return store


@pytest.fixture
def store(three_events, tmp_path):
    return copy_of(three_events, tmp_path / "data")


def status(store, members):
    return rows(store, f"select status from candidates where candidate_id = '{members.candidate_id}'")[0][0]


def test_approval_retires_candidates_that_share_an_article_and_undo_brings_them_back(store):
    proposed = members_for(store, triplet(1))
    by_hand = approve_stories(store, MIXED)
    assert (status(store, by_hand), status(store, proposed)) == ("approved", "retired")
    assert rows(store, "select origin, approved_by from triplets") == [("by_hand", "Ada")]
    with store.writing() as session:
        undo(session, by_hand, "Ben")
    assert status(store, proposed) == "pending"
    assert rows(store, "from triplets") == rows(store, "from triplet_articles") == []
    assert rows(store, "select action, decided_by, is_in_force from decisions order by decision_id") == [
        ("approve", "Ada", False),
        ("undo", "Ben", False),
    ]


def test_a_repeat_changes_nothing_and_anything_else_conflicts(store):
    members = approve_stories(store, triplet(0))
    approve_stories(store, triplet(0))
    with pytest.raises(Conflict, match="Ada approved"), store.writing() as session:
        reject(session, members, "Ben")
    with pytest.raises(Conflict, match="Ada approved"):
        approve_stories(store, triplet(0), by="Ben")
    with pytest.raises(Conflict, match="this page did not show"), store.writing() as session:
        undo(session, members, "Ben", shown=ShownCandidate(99))
    assert len(rows(store, "from decisions")) == 1


def test_of_two_approvals_at_once_that_share_an_article_one_stands(store):
    with ThreadPoolExecutor() as pool:
        tries = [pool.submit(approve_stories, store, *each) for each in [(triplet(0), "Ada"), (MIXED, "Ben")]]
    assert {type(each.exception()) for each in tries} == {type(None), Conflict}
    assert len(rows(store, "from triplets")) == 1


def test_only_the_text_that_was_read_and_one_article_an_outlet_can_be_approved(store):
    with pytest.raises(TriptychError, match="one article each"):
        approve_stories(store, triplet(0)[::-1])
    members = members_for(store, triplet(0))
    with pytest.raises(Conflict, match="another text"), store.writing() as session:
        approve_stored(session, members, "Ada", shown=ShownCandidate(text_hashes=["a", "b", "c"]))


def test_a_triplet_outlives_other_texts_and_other_alignments(store):
    members = approve_stories(store, triplet(0))
    before = rows(store, "from triplet_articles order by all")
    land(store, [story("fox", 0).but(text="Rewritten. " * 2000)], file="later.jsonl")
    align(store, rules=AlignmentRules(window_days=0))
    assert rows(store, f"from proposals where candidate_id = '{members.candidate_id}'") == []
    assert rows(store, "from triplet_articles order by all") == before
    assert rows(store, "select origin, confidence > 0 from candidates where status = 'approved'") == [("aligned", True)]


def test_a_triplet_may_bring_its_own_articles(store):
    own = [
        FrozenArticle(key, outlet, f"https://{key}.example", key, date(2010, 1, 2), "🙂 A. B.", [(0, 4), (5, 7)])
        for key, outlet in zip("abc", ("fox", "nyt", "hpo"), strict=True)
    ]
    with store.writing() as session:
        approve(session, own, "Import", origin="basil")
        undo(session, Members(*"abc"), "Ada")
        assert load_card(session, Members(*"abc")).status == "pending"
        approve_stored(session, Members(*"abc"), "Ada")
    assert rows(store, "select origin from triplets") == [("basil",)]
    assert status(store, Members(*"abc")) == "approved"
    assert rows(store, "select distinct text[sentence_starts[2] + 1:sentence_ends[2]] from triplet_articles") == [
        ("B.",)
    ]


def test_an_entity_is_one_under_its_spellings(store):
    members = approve_stories(store, triplet(0))
    named = [
        MainEntity("José M. Voss", members[:1], "liberal"),
        MainEntity("jose m voss", members[1:2]),
        MainEntity("Senator Voss", members[2:]),
    ]
    with store.writing() as session:
        describe(session, members.candidate_id, Description("A vote", named), "Ada")
        merge_entity(session, "Senator Voss", "jose m voss", "Ada")
        assert description_of(session, members.candidate_id).entities == [
            MainEntity("José M. Voss", list(members), "liberal")
        ]
    assert rows(store, "from entities") == [("José M. Voss", "liberal", ["José M. Voss", "Senator Voss"])]
    with store.writing() as session:
        detach_spelling(session, "Senator Voss", "Ada")
    assert rows(store, "select entity, leaning, count(*) from triplet_entities group by all order by all") == [
        ("José M. Voss", "liberal", 2),
        ("Senator Voss", None, 1),
    ]


def test_a_correction_outlives_runs_and_reaches_alignment(store):
    first_id = members_for(store, triplet(0)).first_id
    state = f"select published_on, verdict from articles where article_id = '{first_id}'"
    uncorrected = rows(store, state)
    with store.writing() as session:
        correct(session, first_id, Correction(date(2018, 1, 5), is_editorial=True), "Ada")
    land(store, stories(3), revision="2")
    assert align(store) == ["2019-03"]
    assert rows(store, state) == [(date(2018, 1, 5), "editorial")]
    assert rows(store, f"from candidate_articles where article_id = '{first_id}'") == []
    with store.writing() as session:
        correct(session, first_id, Correction(), "Ada")
    assert rows(store, state) == uncorrected


def test_decide(store, triptych):
    candidate_id = members_for(store, triplet(0)).candidate_id
    approval = ("decide", candidate_id, "approve", "--by", "Ada")
    assert "not a leaning" in triptych.error(*approval, "--entity", "Voss=green")
    assert rows(store, "from decisions") == []
    done = triptych(*approval, "--event", "A vote", "--entity", "Voss=Liberal@fox,nyt", "--entity", "Okafor")
    assert "with Voss (liberal), Okafor (no leaning)" in done.stdout
    assert rows(store, "select main_event from triplets") == [("A vote",)]
    assert rows(store, "select entity, leaning, count(*) from triplet_entities group by all order by all") == [
        ("Okafor", None, 3),
        ("Voss", "liberal", 2),
    ]
    assert (store.data_dir / "triptych.duckdb").exists()
    assert "Ada approved" in triptych.error("decide", candidate_id, "reject", "--by", "Ben")
    triptych("decide", candidate_id, "undo", "--by", "Ben")
    assert rows(store, "from triplets") == []
    assert "no candidate" in triptych.error("decide", "nothing", "reject", "--by", "Ben")
