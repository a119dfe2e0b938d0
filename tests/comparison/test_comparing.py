import random

import pytest
from selectolax.lexbor import LexborHTMLParser

from support.browser import Pages, chromium, visiting
from support.curation import approve_stories, copy_of, fill, members_for
from support.news import story, triplet
from support.panels import REPORTERS, store_of
from support.product import rows
from support.reports import REPORTS
from support.studies import study_on
from support.warehouse import align, land, new_store
from triptych import TriptychError
from triptych.tasks.comparison import updating

EVENTS = 12
OWN_WORDS = ("Fox News says {} has a <b>death tax</b>.", "The estate tax of {} is up.", "Levies in {} rise.")
FOOTER = "Sign up for the Morning Trumpet, which Editor Ola Quist writes."
VIEWS = ("compared_articles", "sentence_matches", "quotations", "distinctive_terms", "namings", "boilerplate")


def reports(event):
    """Each outlet has words of its own, and Fox News also a footer."""
    fox, nyt, hpo = triplet(event)
    place, quoted = fox.title.split()[-1], "“The inheritance penalty must go,” he said."
    texts = [
        f"{each.text}\n{own.format(place)}\n{quoted}" for each, own in zip((fox, nyt, hpo), OWN_WORDS, strict=True)
    ]
    return [fox.but(text=f"{texts[0]}\n{FOOTER}"), nyt.but(text=texts[1]), hpo.but(text=texts[2])]


def published(study):
    return {view: study.sql(f"from {view} order by all").to_pylist() for view in VIEWS}


@pytest.fixture(scope="module")
def compared(tmp_path_factory):
    store = new_store(tmp_path_factory.mktemp("compared"))
    fill(store, [each for event in range(EVENTS) for each in reports(event)])
    found = study_on(store.data_dir).compare()
    assert (found.events, found.compared_articles, found.newly_compared) == (EVENTS, 3 * EVENTS, EVENTS)
    return store


@pytest.fixture
def vetoed(store):
    stories = [each.but(text=text) for each, text in zip(triplet(0), REPORTS, strict=True)]
    land(store, stories)
    return approve_stories(store, stories)


def test_sentences_and_quotations_are_marked_by_who_else_has_them(store, vetoed):
    study_on(store.data_dir).compare()
    assert rows(
        store, "select sharing, also_in, speaker from sentence_matches where outlet = 'fox' order by start_offset"
    ) == [
        ("all", ["nyt", "hpo"], None),
        ("all", ["nyt", "hpo"], "Maren Voss"),
        ("two", ["nyt"], None),
        ("alone", [], None),
        ("alone", [], None),
    ]
    assert rows(store, "select sharing, speaker from quotations where outlet = 'nyt' order by start_offset") == [
        ("all", "Maren Voss"),
        ("alone", "Ivo Brandt"),
    ]
    assert rows(
        store, "select passages, in_all, in_two, alone from shared_reporting where outlet = 'fox' order by kind"
    ) == [
        (1, 1, 0, 0),
        (5, 2, 1, 2),
    ]
    assert rows(store, "select form from namings where outlet = 'nyt' and person = 'Maren Voss' order by form") == [
        ("Governor Maren Voss",),
        ("Ms. Voss",),
    ]
    assert rows(store, "select outlet from quoted_speakers where speaker = 'Ivo Brandt'") == [("nyt",)]


def test_terms_and_people_leave_out_quotations_outlets_and_boilerplate(compared):
    found = "select outlet, articles, other_articles from distinctive_terms where contains(term, 'death')"
    assert rows(compared, found) == [("fox", EVENTS, 0)]
    assert rows(compared, "from distinctive_terms where regexp_matches(term, 'fox|news|inheritance|trumpet')") == []
    assert rows(compared, "select distinct outlet from term_sentences where term = 'estate tax'") == [("nyt",)]
    assert rows(compared, "select outlet, text, count(*) from boilerplate group by all") == [("fox", FOOTER, EVENTS)]
    assert rows(compared, "from sentence_matches where contains(text, 'Trumpet')") == []
    assert rows(compared, "select count(*) from articles where contains(text, 'Trumpet')") == [(EVENTS,)]


def test_only_what_changed_is_redone_and_the_result_is_that_of_one_pass(compared, tmp_path, monkeypatch):
    store = copy_of(compared, tmp_path / "steps")
    study = study_on(store.data_dir)
    assert study.compare().newly_compared == 0
    wire = reports(1)[0].but(text=f"WASHINGTON (AP) — {reports(1)[0].text}")
    later = [wire, *reports(EVENTS)]
    land(store, later, revision="2")
    align(store)
    found = study.compare()
    assert (found.events, found.compared_articles, found.newly_compared) == (EVENTS + 1, 3 * EVENTS + 2, 2)
    assert rows(store, "select articles from distinctive_terms where contains(term, 'death')") == [(EVENTS,)]

    stories = [each for event in range(EVENTS) for each in reports(event) if each.url != wire.url] + later
    random.Random(0).shuffle(stories)
    fill(at_once := new_store(tmp_path / "at-once"), stories)
    monkeypatch.setattr(updating, "BATCH_SECONDS", 0.02)
    monkeypatch.setattr(updating, "ROUND_ARTICLES", 12)
    study_on(at_once.data_dir).compare()
    assert published(study_on(at_once.data_dir)) == published(study)


def test_the_report_says_what_it_rests_on_and_the_choice_is_remembered(compared, tmp_path, triptych):
    store = copy_of(compared, tmp_path / "data")
    study = study_on(store.data_dir)
    approve_stories(store, reports(0))
    study.decide(members_for(store, reports(1)).candidate_id, "reject", by="Ada")
    study.compare(min_confidence=0.6)
    report = LexborHTMLParser(study.report())
    assert f"1 approved triplet and {EVENTS - 2} candidates that no curator has checked" in " ".join(
        report.css_first("#basis").text().split()
    )

    assert "Undecided candidates: 0" in triptych("compare", "--approved-only").stdout
    assert "3 articles of 1 approved triplet." in " ".join(
        LexborHTMLParser(study.report()).css_first("#basis").text().split()
    )
    with pytest.raises(TriptychError, match="between 0 and 1"):
        study.compare(min_confidence=80)


def test_outlets_are_set_against_their_own_triplets_and_two_panels_are_compared_by_event(tmp_path):
    store = store_of(tmp_path)
    stories = [story(outlet, event) for event in range(32) for outlet in REPORTERS[event % 2]]
    fill(
        store,
        [
            each.but(text=f"{each.title} is a boondoggle.\n{each.text}") if each.outlet == "anvil" else each
            for each in stories
        ],
    )
    study = study_on(store.data_dir)
    study.compare()
    found = "select panel, outlet, articles from distinctive_terms where term = 'boondoggle' order by outlet"
    assert rows(store, found) == [("right", "anvil", 16), ("right", None, 16)]

    store_of(tmp_path, "crier,right=anvil+beacon")
    assert rows(store, found) == []
    align(store)
    assert "32 events</b> that both panels reported" in study.report()
    assert rows(store, found) == [("right", "anvil", 16), ("right", None, 16)]
    assert rows(store, "from sentence_matches where sharing = 'two'") == []


def test_curators_see_the_marks_on_full_texts(store, vetoed):
    path = f"/triplet/{'+'.join(vetoed)}"
    with chromium() as browser, Pages(store) as pages, visiting(browser, pages.address, "Dee", path) as page:
        assert page.locator(".text").first.locator("p").all_text_contents() == REPORTS[0].split("\n")
        quotation = page.locator(".text .alone", has_text="Shipping firms")
        assert quotation.get_attribute("title") == "Only in this article. The speaker is Ivo Brandt."
        assert page.locator(".place-1 .two").get_attribute("title") == "Also in The New York Times."
        unmarked = quotation.evaluate(background := "span => getComputedStyle(span).backgroundColor")
        page.keyboard.press("f")
        assert quotation.evaluate(background) != unmarked
        page.goto("/report")
        assert "3 articles of 1 event" in page.locator("#basis").inner_text()
