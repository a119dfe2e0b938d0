"""People and their words through a whole comparison, on an invented study in which the truth is planted."""

import random

import pytest
from selectolax.lexbor import LexborHTMLParser

from support.browser import Pages, client
from support.curation import copy_of, fill
from support.news import OUTLETS, story
from support.product import rows
from support.studies import study_on
from support.warehouse import new_store
from triptych.app.web.analysis.report import report_document
from triptych.tasks.curation.drafts import draft_description
from triptych.warehouse.curation.entities import named_people

EVENTS = 14


def report_of(outlet, event):
    """All cite Voss. Fox News mostly cites Brandt too, and the Times an official. Few reports give full names."""
    made = story(outlet, event, words=random.Random(f"{outlet} {event}").randrange(220, 400))
    place, is_full = made.title.split()[-1], event < 3
    voss, brandt = ("Sen. Maren Voss (D-Ohio)", "Rep. Ivo Brandt (R-Utah)") if is_full else ("Ms. Voss", "Mr. Brandt")
    lines = [f"{voss} said the {outlet} harbor of {place.lower()} was <b>deep</b>."]
    if event == 0:
        lines.append(f"The {outlet} ferry was met by Mayor Lea Okoro.")
    if outlet == "fox" and event != 5:
        lines.append(f"“The {place.lower()} ferry costs too much,” {brandt} said.")
    if outlet == "nyt" and event != 6:
        lines.append(f"An official said that {place.lower()} had no money.")
    return made.but(text="\n".join([made.text, *lines]))


@pytest.fixture(scope="module")
def cited(tmp_path_factory):
    store = new_store(tmp_path_factory.mktemp("cited"))
    fill(store, [report_of(outlet, event) for event in range(EVENTS) for outlet in OUTLETS])
    study_on(store.data_dir).compare()
    return store


def test_a_surname_is_the_person_whom_other_events_name_in_full(cited):
    assert rows(cited, "select source, source_kind, leaning, count(*) from attributions group by all order by all") == [
        ("An official", "nameless", None, EVENTS - 1),
        ("Ivo Brandt", "person", "conservative", EVENTS - 1),
        ("Maren Voss", "person", "liberal", 3 * EVENTS),
    ]
    named = "select form, mentions from namings where outlet = 'hpo' and person = 'Maren Voss' order by all"
    assert rows(cited, named) == [("Ms. Voss", EVENTS - 3), ("Sen. Maren Voss", 3)]


def test_the_planted_differences_are_found(cited):
    found = "select measure, subject, panel, list(other_panel order by other_panel) from contrasts"
    found += " where measure like 'cited%' and estimate > 0 and q <= 0.05 group by all order by all"
    assert rows(cited, found) == [
        ("cited_balance", None, "fox", ["hpo", "nyt"]),
        ("cited_nameless", None, "nyt", ["fox", "hpo"]),
        ("cited_person", "Ivo Brandt", "fox", ["hpo", "nyt"]),
        ("cited_side", "conservatives", "fox", ["hpo", "nyt"]),
        ("cited_side", "liberals", "hpo", ["fox", "nyt"]),
    ]


def test_the_report_claims_them_and_opens_to_the_passages(cited):
    report = LexborHTMLParser(report_document(cited))
    findings = " ".join(report.css_first("#findings").text().split())
    assert "passages that came from nameless sources was higher in The New York Times than in" in findings
    assert "Ivo Brandt: “The " in report.css_first("#cited_person").text()
    assert "Citing An official: An official said that " in report.css_first("#cited_nameless").text()
    assert "was <b>deep</b>." in report.css_first("#cited_side").text()


def test_a_curators_leaning_wins_and_suggestions_use_the_same_people(cited, tmp_path):
    store = copy_of(cited, tmp_path / "data")
    with Pages(store) as pages, client(pages.address, "Ada") as ada:
        assert "Lea Okoro" in LexborHTMLParser(ada.get("/entities").text).css_first("#people").text()
        saved = ada.post("/entities/leaning", data={"entity": "Lea Okoro", "leaning": "liberal"})
        action = LexborHTMLParser(saved.text).css_first("[name=action_id]").attributes["value"]
        ada.post("/undo/entities", data={"action_id": action})
        assert rows(store, "from entities") == []
        ada.post("/entities/leaning", data={"entity": "Ivo Brandt", "leaning": "neutral"})
    study_on(store.data_dir).compare()
    assert rows(store, "select leaning, party, is_curated from people where person = 'Ivo Brandt'") == [
        ("neutral", "Republican", True)
    ]
    assert rows(store, "from contrasts where subject = 'conservatives'") == []
    articles = [{"article_id": key, "title": "A vote", "text": "Ms. Voss spoke, and Ms. Voss left."} for key in "abc"]
    with store.reading() as session:
        entities = draft_description(articles, [], named_people(session)).entities
    assert [(each.name, each.leaning) for each in entities] == [("Maren Voss", "liberal")]
