"""The statistics and the report, on a study in which the truth is planted."""

import random
from dataclasses import replace
from datetime import timedelta

import pytest
from selectolax.lexbor import LexborHTMLParser

from support.browser import Pages, chromium, visiting
from support.curation import copy_of, fill
from support.news import FIRST_DAY, OUTLETS, story
from support.product import rows
from support.studies import study_on
from support.warehouse import land, new_store
from triptych.app.web.analysis import findings as wording
from triptych.app.web.analysis.report import report_content, report_document
from triptych.config.scope import Scope
from triptych.tasks.comparison import updating

EVENTS = 36
LACKED = 14
MARKUP = "<img src=x>"
FOOTER = "Sign up for the Morning Trumpet, which Editor Ola Quist writes."


def report_of(outlet, event):
    """Any outlet tells the event's next fact or one of its own, by lot, but HuffPost tells its own more often.

    Fox News has a word of its own and a footer. The Times writes half as much, and has a name as house style.
    """
    made, chance = story(outlet, event, FIRST_DAY + timedelta(event // 4)), random.Random(f"{event} {outlet}")
    names = made.title.split()[-3:]

    def sentence(seed):
        words = ["".join(random.Random(f"{seed} {n}").choices("bdeiklmnoprstu", k=7)) for n in range(10)]
        chance.shuffle(words)  # Or the reports would count as copies.
        return " ".join(words).capitalize() + "."

    own_share = 0.6 if outlet == "hpo" else 0.2
    facts = [sentence((event, n, chance.random() < own_share and outlet)) for n in range(chance.randint(16, 40))]
    facts[3] = f"{facts[3][:-1]} for {900 + 3 * event + list(OUTLETS).index(outlet)} days."
    facts = facts[: len(facts) // 2] if outlet == "nyt" else facts
    if outlet == "fox":
        facts[1] = f"“{MARKUP}” {facts[1].replace(' ', ' boondoggle ', 1)}"
    if outlet == "nyt":
        facts[1] = facts[1].replace(" ", " Capitol ", 1)
    lead = f"The Senate voted on the {' '.join(names)} bill of governor {names[0]}, and Congress may veto {names[1]}."
    if event == LACKED:
        made = made.but(title=f"President pardons Mayor {' '.join(names)}")
        lead = f"The president pardoned Mayor {' '.join(names)}, a Republican, as Democrats fought his election."
    return made.but(text="\n".join([lead, *facts, *[FOOTER] * (outlet == "fox")]), title=f"{made.title} {MARKUP}")


@pytest.fixture(scope="module")
def planted(tmp_path_factory):
    store = new_store(tmp_path_factory.mktemp("planted"), min_words=50)
    fill(
        store, [report_of(key, event) for event in range(EVENTS) for key in OUTLETS if (key, event) != ("hpo", LACKED)]
    )
    study_on(store.data_dir).compare()
    return store


def words(node, separator=""):
    return " ".join(node.text(separator=separator).split())


def test_what_is_planted_is_found_and_a_footer_and_halved_lengths_are_not(planted):
    terms = (
        "select panel, spelling, is_name, q < 0.001 and low between 0.5 and 0.99 from distinctive_terms order by all"
    )
    assert rows(planted, terms) == [("fox", "boondoggle", False, True), ("nyt", "Capitol", True, True)]
    avoided = "select panel, term from avoided_terms where is_within_events and share = 0 and high < 0 order by all"
    assert ("hpo", "boondoggle") in rows(planted, avoided)
    differences = "select panel, other_panel from contrasts where measure = 'told_alone' and low > 0 order by all"
    assert rows(planted, differences) == [("hpo", "fox"), ("hpo", "nyt")]
    assert rows(planted, "select distinct events from contrasts where 'hpo' in (panel, other_panel)") == [(EVENTS - 1,)]


def test_the_findings_claim_that_and_each_figure_opens_to_its_sentences(planted):
    report = LexborHTMLParser(report_document(planted))
    findings = words(report.css_first("#findings"))
    assert f"compared on {3 * EVENTS - 1} articles of {EVENTS} events" in findings
    assert "sentences that no other panel has was higher in HuffPost than in" in findings
    assert "higher in Fox News" not in findings
    assert "Capitol" not in findings
    assert "Names and titles Its Others Interval Capitol" in words(report.css_first("#terms"), " ")
    assert "Fox News more often wrote “boondoggle” (in 100% of its reports against 0% of the others’)." in findings
    assert f"Fox News {EVENTS} of {EVENTS}; The New York Times 0 of {EVENTS}" in words(report.css_first("#terms"))
    cited = report.css_first("#terms details .cited")
    assert MARKUP in words(cited)
    assert words(cited.css_first("mark")) == "boondoggle"
    assert cited.css_first("a").attributes["href"].startswith("https://www.foxnews.com/")
    assert "Only in HuffPost" in words(report.css_first("#events"))
    assert not report.css("img, script, [style]")


def test_an_event_is_lacked_only_if_the_panel_has_nothing_like_it(planted, tmp_path):
    lacked = report_of("fox", LACKED)
    section = LexborHTMLParser(report_document(planted)).css_first("#lacking")
    assert f"Not found in HuffPost {lacked.title}" in words(section)

    store = copy_of(planted, tmp_path / "data")
    land(store, [report_of("hpo", LACKED).but(text="The team won the cup final on penalties.")], file="sport.jsonl")
    report = words(LexborHTMLParser(report_document(store)).css_first("main"))
    assert "Not found in" not in report
    assert "No panel clearly lacked an event" in report
    assert f"the study has {3 * EVENTS} articles. It leaves out 1 as" in report


def test_too_little_is_said_once_and_shows_nothing(planted):
    report = LexborHTMLParser(report_document(planted, Scope(last_day=FIRST_DAY)))
    assert words(report.css_first("main")).count("too little to tell the panels apart") == 1
    assert not report.css("#shared, #terms, #cited, .contrasts, .legend svg")
    assert "invented" not in words(report.css_first("main"))
    assert "%" not in words(report.css_first("#findings"))
    assert "No article is in this scope" in report_document(planted, Scope(about="zeppelin"))


def test_nothing_is_said_of_a_panel_that_shares_too_few_events(planted):
    content = report_content(planted, Scope())
    figures, panels = content["comparison"], content["panels"]

    def said_without(*pairs):
        kept = [row | {"q": 1} for row in figures.contrasts if {row["panel"], row["other_panel"]} not in pairs]
        return " ".join(text for _, text in wording.findings(replace(figures, contrasts=kept), [], panels))

    assert "the panels did not clearly differ in the share of sentences" in said_without()
    assert "Too few events" not in said_without()
    said = said_without({"fox", "nyt"}, {"fox", "hpo"})
    assert "The New York Times and HuffPost did not clearly differ in the share of sentences" in said
    assert "the panels did not" not in said
    assert "to compare Fox News with The New York Times or Fox News with HuffPost." in said
    assert "Fox News and HuffPost, like The New York Times and HuffPost, did not" in said_without({"fox", "nyt"})


def test_the_page_takes_a_scope_plans_once_and_leaves_the_views_alone(planted, monkeypatch):
    plans, plan = [], updating._plan
    monkeypatch.setattr(updating, "_plan", lambda *given: plans.append(1) or plan(*given))
    with chromium() as browser, Pages(planted) as pages, visiting(browser, pages.address, "Dee", "/report") as page:
        assert len(plans) == 1
        page.get_by_label("From").fill(str(FIRST_DAY + timedelta(2)))
        page.get_by_role("button", name="Narrow").click()
        page.wait_for_url("**/report?*")
        assert f"{EVENTS - 8} events" in page.locator("#basis").inner_text()
        assert page.locator("#told_alone .chart").count() == 1
        with page.expect_download() as download:
            page.get_by_role("link", name="Save as one file").click()
        assert "articles from 2019-03-22" in download.value.path().read_text(encoding="utf-8")
    assert len(plans) == 3
    assert rows(planted, "select distinct scope from contrasts") == [("the whole study",)]
