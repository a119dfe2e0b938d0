from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import replace

import pytest

from support.annotation import approve_sample, begin_reading
from support.browser import client
from support.curation import undo
from support.product import rows
from triptych.config.errors import TriptychError
from triptych.tasks.annotation.adjudication import Adjudication, Suggestion
from triptych.tasks.annotation.blind import PageSpan
from triptych.tasks.annotation.editing import SheetEditor
from triptych.warehouse.annotation.assignments import begin_adjudication, release, reopen, resume, take_triplet
from triptych.warehouse.annotation.entries import record_step
from triptych.warehouse.annotation.gold_import import GoldArticle, store_gold
from triptych.warehouse.annotation.labels import CHOICES, Span
from triptych.warehouse.annotation.sheets import sheet_for, sheet_named
from triptych.warehouse.curation.decisions import Conflict
from triptych.warehouse.curation.descriptions import describe, description_of

FANS = PageSpan(article=0, line=1, first=0, last=1, bias_type="lexical", target=0, polarity="positive")
IN_TITLE = Span(sentence_index=None, start_offset=0, end_offset=6, bias_type="lexical", target="X", polarity="negative")


def take(store, person, **options):
    with store.writing() as session:
        return take_triplet(session, person, **options)


@contextmanager
def editing(store, sheet_id, person="Ada"):
    with store.writing() as session:
        yield SheetEditor(session, sheet_for(session, sheet_id, person), person)


def save_span(editor, key, span, seen=None):
    editor.save_spans({key: span}, {key: seen}, editor.triplet.wording)


def begin(store, person="Ada"):
    sheet_id = begin_reading(store, person).sheet_id
    with editing(store, sheet_id, person) as editor:
        save_span(editor, "one", FANS)
    return sheet_id


def test_people_who_ask_at_once_make_no_third_annotator(store, triplet):
    with ThreadPoolExecutor(5) as pool:
        taken = list(pool.map(lambda person: take(store, person), "ABCDE"))
    assert taken.count(None) == 3


def test_a_released_place_is_free_and_its_work_returns_with_its_owner(store, triplet):
    sheet_id = begin(store)
    take(store, "Ben")
    with editing(store, sheet_id) as editor:
        release(editor.session, editor.sheet, "Ben")
    assert rows(store, "select text, reason from set_aside_spans") == [("Fans posted", "released")]
    with editing(store, take(store, "Di"), "Di") as editor:
        assert take_triplet(editor.session, "Ada") is None
        with pytest.raises(Conflict, match="Others have taken"):
            resume(editor.session, sheet_named(editor.session, sheet_id), "Ada")
        release(editor.session, editor.sheet, "Di")
    assert take(store, "ADA") == sheet_id
    assert rows(store, "select text from annotator_spans") == [("Fans posted",)]


def test_work_follows_the_approved_text(store, triplet):
    begin(store)
    before = rows(store, "from annotator_spans")
    for ending, reasons, spans in ((" More.", [("text_changed",)], []), ("", [], before)):
        with store.writing() as session:
            undo(session, triplet, "Cy")
        assert rows(store, "select reason from set_aside_spans") == [("approval_undone",)]
        approve_sample(store, ending)
        assert rows(store, "select reason from set_aside_spans") == reasons
        assert rows(store, "from annotator_spans") == spans


def test_nobody_is_assigned_a_triplet_that_they_curated(store, triplet):
    with store.writing() as session:
        describe(session, triplet.candidate_id, description_of(session, triplet.candidate_id), "Di")
    assert [take(store, person) for person in ("Cy", "cy", "Di")] == [None] * 3


def test_a_triplet_without_entities_is_not_assigned(store):
    approve_sample(store, entities=())
    assert take(store, "Ada") is None


def test_feelings_come_before_reading(store, triplet):
    with editing(store, take(store, "Ada")) as editor, pytest.raises(TriptychError, match="how you feel"):
        save_span(editor, "one", FANS)
    # The articles have been sent, though nothing is marked yet.
    with editing(store, begin_reading(store, "Ada").sheet_id) as editor:
        editor.save_answers({0: "neutral"})
        with pytest.raises(TriptychError, match="cannot change"):
            editor.save_answers({0: "strongly_positive"}, {0: "neutral"})


def test_bad_input_and_strangers_are_refused(store, triplet):
    with editing(store, begin(store)) as editor:
        for wrong in ({"last": 99}, {"line": 99}, {"target": -1}, {"first": 2}):
            with pytest.raises(TriptychError, match="Reload"):
                save_span(editor, "two", FANS.model_copy(update=wrong))
        with pytest.raises(TriptychError, match="12 left"):
            editor.check_complete()
        with pytest.raises(TriptychError, match="someone else"):
            sheet_for(editor.session, editor.sheet.sheet_id, "Ben")


def test_the_originals_are_fixed_and_can_be_adjudicated_once_both_are_finished(store, triplet):
    ada, ben = begin(store), begin(store, "Ben")
    with editing(store, ada) as editor:
        record_step(editor.session, [ada], "finish", "Ada")
        with pytest.raises(TriptychError, match="two finished"):
            begin_adjudication(editor.session, editor.sheet, "Ada")
        reopen(editor.session, sheet_named(editor.session, ada), "Ada")
        record_step(editor.session, [ada, ben], "finish", "Ben")
        for sheet_id in (ada, ben):
            with pytest.raises(Conflict, match="can now be compared"):
                reopen(editor.session, sheet_named(editor.session, sheet_id), "Ada")
        gold = begin_adjudication(editor.session, editor.sheet, "Ada")
    with editing(store, gold) as editor:
        adjudication = Adjudication(editor)
        (shown,) = adjudication.shown([Suggestion(1, 0, 5, 11, "lexical", "context")])["suggestions"]
        assert (shown["line"], shown["first"], shown["last"]) == (1, 1, 1)
        with pytest.raises(TriptychError, match="Settle every span"):
            adjudication.check_complete()
        imported = {triplet.candidate_id: [GoldArticle(triplet.first_id, [IN_TITLE])]}
        assert store_gold(editor.session, imported, "basil").adjudicated_here == [triplet.candidate_id]


def test_a_second_window_changes_only_what_it_has_seen(store, triplet):
    sheet_id = begin(store)
    noted, longer = FANS.model_copy(update={"notes": " Hm "}), FANS.model_copy(update={"last": 2})
    for _ in range(2):  # As when the first reply is lost.
        with editing(store, sheet_id) as editor:
            save_span(editor, "one", noted, FANS)
            editor.save_answers({2: "negative"}, {})
    with editing(store, sheet_id) as editor:
        for change in (longer, None):
            with pytest.raises(Conflict, match=r"Ada set this span to “Fans posted” .* note “Hm”"):
                save_span(editor, "one", change, FANS)
        with pytest.raises(Conflict, match=r"Ada set article A’s polarity .* “negative”.* Yours was “positive”"):
            editor.save_answers({2: "positive"}, {})
        save_span(editor, "one", None, noted)
    with editing(store, sheet_id) as editor, pytest.raises(Conflict, match="Ada set this span to no span"):
        save_span(editor, "one", longer, noted)
    assert rows(store, "from annotator_spans") == []
    assert rows(store, "select polarity from annotator_polarities") == [("negative",)]


def test_a_late_copy_of_a_change_does_not_bring_a_removed_span_back(store, address):
    sheet_id, span = begin_reading(store, "Ada").sheet_id, FANS.model_dump()
    with editing(store, sheet_id) as editor:
        wording = editor.triplet.wording
    with client(address, "Ada") as ada:
        for name, to, seen in [("mark", span, None), ("remove", None, span), ("mark", span, None)]:
            change = {"id": name, "to": {"spans": {"a": to}}, "seen": {"spans": {"a": seen}}, "wording": wording}
            ada.post(f"/sheets/{sheet_id}/changes", json=change).raise_for_status()
    assert rows(store, "from annotator_spans") == []


def test_a_ruling_replaces_no_ruling_unseen(store):
    ada, ben = begin(store), begin(store, "Ben")
    with editing(store, ada) as editor:
        record_step(editor.session, [ada, ben], "finish", "Ada")
        gold = begin_adjudication(editor.session, editor.sheet, "Ada")
    for _ in range(2):
        with editing(store, gold) as editor:
            key = next(key for key, pair in Adjudication(editor).pairs.items() if pair.first)
            Adjudication(editor).save_rulings({key: "first"}, {})
    with editing(store, gold, "Ben") as editor:
        with pytest.raises(Conflict, match="Ada set the ruling on “Fans posted” to “keep Ada’s”"):
            Adjudication(editor).save_rulings({key: "neither"}, {})
        Adjudication(editor).save_rulings({key: "neither"}, {key: "first"})
    history = "select answer from stored_answers where question = 'ruling' order by note_id"
    assert rows(store, history) == [("first",), ("neither",)]


def test_a_sheet_with_the_same_span_twice_is_not_complete(store):
    sheet_id = begin(store)
    with editing(store, sheet_id) as editor:
        stances = iter(CHOICES["stance"])
        asked = [(number, each.kind) for number, each in enumerate(editor.triplet.questions) if each.kind in CHOICES]
        editor.save_answers({number: next(stances) if kind == "stance" else "neutral" for number, kind in asked})
        save_span(editor, "two", FANS)
    with editing(store, sheet_id) as editor:
        with pytest.raises(TriptychError, match="“Fans posted” in article A is marked twice"):
            editor.check_complete()
        save_span(editor, "two", FANS.model_copy(update={"target": 1}), FANS)
    with editing(store, sheet_id) as editor:
        editor.check_complete()


def test_imported_gold_is_stored_once_and_assigned_only_for_practice(store, triplet):
    article = GoldArticle(triplet.second_id, [IN_TITLE], "center", prior_feelings={"X": "neutral"}, notes="Hm")
    with store.writing() as session:
        assert store_gold(session, {triplet.candidate_id: [article]}, "basil").stored
        assert store_gold(session, {triplet.candidate_id: [article]}, "basil").unchanged
    assert rows(store, "select outlet, sentence_index, text, target from gold_spans") == [("nyt", None, "Senate", "X")]
    assert take(store, "Ada") is None
    with editing(store, practice := take(store, "Ada", for_practice=True)) as editor:
        record_step(editor.session, [practice], "finish", "Ada")
        with pytest.raises(Conflict, match="can now be compared"):
            reopen(editor.session, sheet_named(editor.session, practice), "Ada")
    with pytest.raises(TriptychError, match="does not fit"), store.writing() as session:
        store_gold(session, {triplet.candidate_id: [replace(article, spans=[replace(IN_TITLE, end_offset=999)])]}, "b")
    assert rows(store, "from set_aside_spans") == []
