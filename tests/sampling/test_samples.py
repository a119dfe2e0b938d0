import io
import json
import random

import pytest
from sklearn.metrics import cohen_kappa_score

from support.curation import approve_stories, judge, members_for, reject, undo
from support.news import story, triplet
from support.product import rows
from support.samples import draw, join_events, queue
from support.warehouse import land
from triptych import Study, TriptychError
from triptych.tasks.curation.deciding import DecisionRequest, store_decision
from triptych.warehouse.curation import queue as queue_module
from triptych.warehouse.curation.decisions import Conflict, Members


def exported(store, what, **options):
    Study(store.data_dir).export(stream := io.StringIO(), what, format="jsonl", **options)
    return list(map(json.loads, stream.getvalue().splitlines()))[::3]


def test_a_sample_is_drawn_once_shown_and_exported_in_its_order(store, triptych):
    shown = triptych("sample", "Pilot", "--size", 4, "--seed", 3, "--stratify", "month", "--from", "2019-03-22").stdout
    assert "4 candidates was drawn at random (seed 3) from a population of 10, stratified by month" in shown
    study = Study(store.data_dir)
    assert [study.draw_sample("pilot", 4, seed=3, stratify=["month"], first_day="2019-03-22")] == study.samples()
    with pytest.raises(TriptychError, match="another name"):
        study.draw_sample("pilot", 5)
    with pytest.raises(TriptychError, match="This study has pilot"):
        study.export(io.StringIO(), sample="main")
    order = [members.candidate_id for members in queue(store, sample="pilot")]
    assert [(row["candidate_id"], row["weight"]) for row in exported(store, "candidates", sample="pilot", limit=3)] == [
        (candidate_id, 2.5) for candidate_id in order[:3]
    ]


def test_a_sample_outlives_its_proposals_and_a_mended_triplet_stands_for_its_member(store):
    members = draw(store, size=12)
    land(store, [other := story("hpo", 40)])
    mended = approve_stories(store, [*triplet(0)[:2], other])
    with store.writing() as session:
        session.connection.execute("delete from proposals")
        kept = next(each for each in members if each.first_id != mended.first_id)
        store_decision(session, DecisionRequest(kept.candidate_id, "approve", "Ada"))
    assert (len(queue(store, sample="main")), queue(store)) == (10, [])
    assert {(row["candidate_id"], row["origin"]) for row in exported(store, "triplets", sample="main")} == {
        (kept.candidate_id, "aligned"),
        (mended.candidate_id, "by_hand"),
    }
    (sample,) = Study(store.data_dir).samples()
    assert [sample.count(outcome) for outcome in ("approved", "mended", "pending")] == [1, 1, 10]


@pytest.mark.parametrize("depth", [5000, 4])
def test_the_queue_deals_each_event_once_before_any_twice(store, monkeypatch, depth):
    monkeypatch.setattr(queue_module, "DEPTH", depth)
    best = queue(store)
    join_events(store, best[:3], best[3:5])
    assert queue(store) == [best[0], best[3], *best[5:], best[1], best[4], best[2]]
    with store.writing() as session:
        store_decision(session, DecisionRequest(best[0].candidate_id, "approve", "Ada"))
    assert queue(store) == [best[3], *best[5:], best[1], best[4], best[2]]


def test_a_sample_has_the_best_candidate_of_an_event_unless_several_are_allowed(store):
    best = queue(store)
    join_events(store, best[:3])
    assert set(draw(store, size=20)) == {best[0], *best[3:]}
    assert set(draw(store, "wide", size=20, one_per_event=False)) == set(best)
    with store.writing() as session:  # As in a folder of an earlier release, until it is aligned again.
        session.connection.execute("delete from event_members")
    with pytest.raises(TriptychError, match="triptych align"):
        draw(store, "early", size=1)


def test_two_judgements_decide_only_where_they_agree(store):
    yes, no, split = draw(store, size=3, double_share=1)
    with store.writing() as session:
        for members, answer in ((yes, True), (no, False), (split, True)):
            judge(session, members, answer, "Ada", "her reason")
    assert rows(store, "select distinct is_same_event, reason from judgements") == [(None, None)]
    assert rows(store, "from decisions") == []
    assert (queue(store, "ADA", sample="main"), queue(store, "Ben", sample="main")) == ([], [yes, no, split])
    assert not {yes, no, split} & set(queue(store))

    with store.writing() as session:
        assert not judge(session, yes, True, "ada")
        with pytest.raises(Conflict, match="otherwise"):
            judge(session, yes, False, "Ada")
        for members, action in ((yes, "approve"), (no, "reject"), (split, "reject")):
            assert store_decision(session, DecisionRequest(members.candidate_id, action, "Ben")).outcome == "judged"
        with pytest.raises(Conflict, match="no longer waits"):
            judge(session, split, True, "Cy")
        for name in ("Ada", "Ben"):
            with pytest.raises(Conflict, match="both judgements stand"):
                undo(session, split, name)
        assert store_decision(session, DecisionRequest(split.candidate_id, "approve", "Ada")).is_repeated
    outcomes = "select outcome from sample_candidates order by place"
    assert rows(store, outcomes) == [("approved",), ("rejected",), ("disputed",)]
    assert queue(store, status="disputed") == [split]

    with store.writing() as session:
        store_decision(session, DecisionRequest(split.candidate_id, "approve", "Cy"))
        undo(session, yes, "Ben")
    assert rows(store, outcomes) == [("pending",), ("rejected",), ("approved",)]
    assert rows(store, "select pairs, both_no, differing, agreement from sample_agreement") == [(3, 1, 1, 2 / 3)]


def test_nobody_replaces_a_blind_candidate_alone_and_it_is_judged_even_if_retired(store):
    draw(store, size=12, double_share=1)
    land(store, others := [story("fox", 40), story("nyt", 41), story("hpo", 42)])
    for replacement in ([*triplet(0)[:2], others[2]], [others[0], *triplet(0)[1:]]):
        with pytest.raises(Conflict, match="Two curators have yet to judge"):
            approve_stories(store, replacement)
    approve_stories(store, [*others[:2], triplet(0)[2]])
    retired = members_for(store, triplet(0))
    assert retired in queue(store, "Ben", sample="main")
    with store.writing() as session:
        judge(session, retired, True, "Ada")
        judge(session, retired, True, "Ben")
    assert rows(store, "select outcome from sample_candidates where outcome <> 'pending'") == [("retired",)]


def test_a_sampled_candidate_is_dealt_even_if_it_is_set_aside(store):
    (member,) = draw(store, size=1)
    other = next(each for each in queue(store) if each != member)
    with store.writing() as session:
        reject(session, Members(member.first_id, *other[1:]), "Ada", origin="aligned")
        session.connection.execute("update stored_decisions set confidence = 1")
    assert (member in queue(store), queue(store, sample="main")) == (False, [member])


def test_kappa_is_cohens(store):
    members, chance = draw(store, size=12, double_share=1), random.Random(4)
    ada, ben = ([chance.random() < share for _ in members] for share in (0.7, 0.4))
    with store.writing() as session:
        for each, *answers in zip(members, ada, ben, strict=True):
            for name, answer in chance.sample(list(zip(("Ada", "Ben"), answers, strict=True)), 2):
                judge(session, each, answer, name)
    assert rows(store, "select kappa from sample_agreement") == [(pytest.approx(cohen_kappa_score(ada, ben)),)]
