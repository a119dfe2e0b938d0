"""Predictions reach adjudicators, and never annotators."""

import pytest
from playwright.sync_api import expect

from support.annotation import approve_sample, begin_reading
from support.browser import Pages, chromium, client, visiting
from support.curation import undo
from support.product import rows
from triptych.tasks.annotation.adjudication import Adjudication, suggestions_on
from triptych.tasks.annotation.blind import PageSpan
from triptych.tasks.annotation.editing import SheetEditor
from triptych.tasks.detection.detector import DetectorOptions
from triptych.tasks.detection.gold import load_gold
from triptych.tasks.detection.models import MODELS
from triptych.tasks.detection.scoring import requested_groups, score_stored
from triptych.tasks.detection.trained import ModelCard
from triptych.warehouse.annotation.assignments import begin_adjudication
from triptych.warehouse.annotation.entries import record_step
from triptych.warehouse.annotation.sheets import sheet_named
from triptych.warehouse.curation.decisions import decision_in_force
from triptych.warehouse.detection import suggested_spans
from triptych.warehouse.session import sql_files

CARD = ModelCard(model="subjectivity", model_id="0", version="1", encoder=None, seed=0, article_ids=[])


@pytest.fixture
def predict(store, lexicon):
    def predict(word):
        lexicon.write_text(f"type=strongsubj word1={word}")
        detector = MODELS[CARD.model].make(DetectorOptions(lexicon.parent, lexicon=lexicon))
        score_stored(store, CARD, detector, requested_groups(store, CARD, [], False))

    return predict


def test_predictions_change_the_adjudicators_page_and_not_a_byte_of_an_annotators(store, predict):
    approve_sample(store)
    first, second = begin_reading(store, "Ada"), begin_reading(store, "Ben")
    with Pages(store) as pages, client(pages.address, "Ada") as ada:
        before = ada.get(f"/annotate/{first.sheet_id}").text
        predict("crusade")
        assert "crusade" in before
        assert ada.get(f"/annotate/{first.sheet_id}").text == before
        assert "subjectivity" not in ada.get(f"/adjudicate/{first.sheet_id}").text

        with store.writing() as session:
            record_step(session, [first.sheet_id, second.sheet_id], "finish", "Ada")
            gold = begin_adjudication(session, first, "Cy")
        with chromium() as browser, visiting(browser, pages.address, "Cy", f"/adjudicate/{gold}") as page:
            page.get_by_role("button", name="Suggested: lexical (subjectivity model)").click()
            expect(page.locator("#article .selected")).to_have_text("crusade")
    assert rows(store, "select count(*) from stored_spans") == [(0,)]


def test_a_span_that_began_as_a_suggestion_says_so_and_does_not_score_that_model(store, predict):
    approve_sample(store)
    first, second = begin_reading(store, "Ada"), begin_reading(store, "Ben")
    predict("crusade")
    labels = {"bias_type": "lexical", "target": 0, "polarity": "negative"}
    with store.writing() as session:
        editor = SheetEditor(session, first, "Ada")
        editor.save_spans({"hers": PageSpan(article=0, line=1, first=0, last=0, **labels)}, {}, editor.triplet.wording)
        record_step(session, [first.sheet_id, second.sheet_id], "finish", "Ada")
        gold = begin_adjudication(session, first, "Cy")
        editor = SheetEditor(session, sheet_named(session, gold), "Cy")
        shown = Adjudication(editor).shown(suggestions_on(editor))
    (pair,) = shown["pairs"]
    spans = {
        f"{pair['key']}-first": pair["sides"][0],
        "suggested": {**shown["suggestions"][0], **labels},
        "own": {"article": 0, "line": 2, "first": 0, "last": 0, **labels},
    }
    change = {"to": {"spans": spans, "rulings": {pair["key"]: "first"}}, "seen": {}}
    with Pages(store) as pages, client(pages.address, "Cy") as cy:
        for _ in range(2):
            cy.post(f"/sheets/{gold}/changes", json={**change, "wording": editor.triplet.wording}).raise_for_status()
    with store.writing() as session:
        record_step(session, [gold], "finish", "Cy")

    origins = "select suggested_by from gold_spans order by span_number"
    assert rows(store, origins) == [([],), (["subjectivity"],), ([],)]
    for model, count in ((None, 3), ("tfidf", 3), ("subjectivity", 2)):
        assert sum(len(each["lexical"]) for each in load_gold(store, model).labels.values()) == count

    with store.writing() as session:
        session.connection.execute("drop table stored_span_origins; drop table stored_models")
        session.connection.execute("alter table stored_predictions rename column group_id to story_id")
        session.connection.execute(sql_files("migrations")["0012_suggested_spans"])
        session.connection.execute("alter table stored_predictions rename column story_id to group_id")
    assert rows(store, origins) == [([],), (["subjectivity"],), ([],)]


def test_a_sentence_that_has_changed_since_gets_no_suggestion(store, predict):
    def suggested():
        with store.reading() as session:
            decision_id = decision_in_force(session, members.candidate_id)["decision_id"]
            return suggested_spans(session, members.candidate_id, decision_id)

    members = approve_sample(store, ending="\nIt was a shambles.")
    predict("shambles")
    assert [(row["position"], row["start_offset"]) for row in suggested()] == [(1, 9), (2, 9), (3, 9)]
    with store.writing() as session:
        undo(session, members, "Cy")
    approve_sample(store, ending="\nIt was.")
    assert suggested() == []
