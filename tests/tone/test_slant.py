"""From articles to the report, on studies in which a slant is planted, or in which tones fall by lot."""

import random

import pytest
from selectolax.lexbor import LexborHTMLParser

from support.curation import fill
from support.news import OUTLETS, story
from support.product import rows
from support.studies import study_on
from support.warehouse import new_store
from triptych.app.web.analysis.report import report_document
from triptych.tasks.comparison.updating import compare_after_crawl
from triptych.tasks.tone.model import ToneModel
from triptych.tasks.tone.slant import slant

EVENTS = 24
PEOPLE = {"Maren Voss": "R-Ohio", "Ivo Brandt": "D-Iowa"}
WORDINGS = {
    -1: "{} lied and cheated",
    0: "{} will speak today",
    1: "{} was brave and brilliant",
}


def report_of(outlet, event):
    """In its own voice Fox News favours the Republican, and HuffPost the Democrat. All quote alike."""
    made, lot = story(outlet, event, words=300), random.Random(f"{outlet} {event}")
    lines = [made.text]
    for (name, party), sign in zip(PEOPLE.items(), (1, -1), strict=True):
        lean, surname = sign * {"fox": 0.6, "nyt": 0, "hpo": -0.6}[outlet], name.split()[1]
        # Each sentence is short and has a name of the event's, or it would count as boilerplate.
        place = made.title.split()[-1]
        lines.append(f"Sen. {name}, {party}, arrived in {place}.")
        lines += [
            f"{WORDINGS[tone].format(surname)} in {place}."
            for tone in lot.choices((-1, 0, 1), (1 - lean, 1, 1 + lean), k=4)
        ]
        lines += [f"“{WORDINGS[tone].format(surname)} in {place},” an official said." for tone in (-1, 1)]
    return made.but(text="\n".join(lines), title=f"{made.title} <img>")


@pytest.fixture(scope="module")
def planted(tmp_path_factory):
    store = new_store(tmp_path_factory.mktemp("slanted"))
    fill(store, [*(report_of(key, event) for event in range(EVENTS) for key in OUTLETS), report_of("nyt", EVENTS)])
    study_on(store.data_dir).compare()
    return store


def words(node):
    return " ".join(node.text().split())


def test_every_article_has_its_portrayals_with_their_voice_and_place(planted):
    counts = "select count(distinct article_id), count(*) filter (voice = 'own'), count(*) from portrayals"
    assert rows(planted, counts) == [(3 * EVENTS + 1, 10 * (3 * EVENTS + 1), 14 * (3 * EVENTS + 1))]
    assert rows(planted, "select distinct person, leaning from portrayals order by all") == [
        ("Ivo Brandt", "liberal"),
        ("Maren Voss", "conservative"),
    ]
    named = (
        "select distinct articles.text[start_offset + 1 : end_offset] from portrayals join articles using (article_id)"
    )
    assert set(rows(planted, named)) == {("Sen. Maren Voss",), ("Voss",), ("Sen. Ivo Brandt",), ("Brandt",)}


def test_a_crawl_leaves_the_tones_to_a_comparison_which_reads_them_once(tmp_path, monkeypatch):
    store = new_store(tmp_path / "data")
    fill(store, [report_of(key, 0) for key in OUTLETS])
    state = "select is_complete, (select count(*) from portrayals) from comparison_scope"
    compare_after_crawl(store, workers=None)
    assert rows(store, state) == [(False, 0)]
    study = study_on(store.data_dir)
    study.compare()
    monkeypatch.delattr(ToneModel, "chances")
    study.compare(first_day="2019-01-01")
    assert rows(store, state) == [(True, 3 * 14)]
    study.export(tmp_path / "set.csv", "comparison")
    assert "NewsMTSC" in (tmp_path / "set.csv.datasheet.md").read_text(encoding="utf-8")


def test_a_planted_slant_is_found_in_the_voice_that_has_it(planted):
    found = "select panel, other_panel from contrasts where measure = '{}' and q <= 0.05 and estimate > 0 order by all"
    assert rows(planted, found.format("slant_own_voice")) == [("fox", "hpo"), ("fox", "nyt"), ("nyt", "hpo")]
    assert ("fox", "hpo") in rows(planted, found.format("slant"))
    assert rows(planted, found.format("slant_quoted")) == []
    pair = "from contrasts where (panel, other_panel) = ('fox', 'hpo')"
    figures = dict(rows(planted, f"select concat_ws(' ', measure, subject), estimate {pair}"))
    assert figures["slant"] == pytest.approx(figures["tone conservatives"] - figures["tone liberals"])
    assert figures["slant_own_voice"] == pytest.approx(1.6 * 4 / 5, abs=0.3)
    assert figures["tone Maren Voss"] > 0 > figures["tone Ivo Brandt"]
    shared = rows(planted, "select events from comparison_scope")
    assert rows(planted, "select distinct events from panel_tones") == shared


def test_panels_drawn_by_lot_show_no_slant(planted):
    claims = []
    for seed in range(30):
        with planted.snapshot() as session:
            session.connection.execute(f"""
                create temporary table scoped_articles as
                select * replace (
                    dense_rank() over (partition by event_id order by md5(concat(event_id, outlet, {seed}))) as position
                )
                from scoped_articles
            """)
            found = slant(session)["stored_contrasts"].to_pylist()
        claims.append(min(row["q"] for row in found if row["measure"] == "slant") <= 0.05)
    assert sum(claims) <= 4  # One in twenty may, by chance.


def test_the_report_claims_it_names_the_model_and_opens_to_the_sentences(planted):
    report = LexborHTMLParser(report_document(planted))
    findings = words(report.css_first("#findings"))
    assert "less that toward liberals was higher in Fox News than in HuffPost" in findings
    section = report.css_first("#tone")
    assert len(section.css("circle")) == 12
    fox_on_liberals, _, hpo_on_liberals = section.css("figure tbody td")[:3]
    assert float(words(fox_on_liberals.css_first("b"))[:-1]) > 50 > float(words(hpo_on_liberals.css_first("b"))[:-1])
    assert "Negative toward Ivo Brandt Brandt lied and cheated" in words(fox_on_liberals)
    assert fox_on_liberals.css_first(".cited a").attributes["href"].startswith("https://www.foxnews.com/")
    assert "NewsMTSC" in words(section)
    assert "<img>" in words(section)
    assert not report.css("img, [style]")
