import random
from datetime import date, timedelta

import numpy as np
import pytest
from scipy.sparse import csr_array
from selectolax.lexbor import LexborHTMLParser

from support.browser import Pages, client
from support.curation import fill
from support.news import OUTLETS, story
from support.product import rows
from support.warehouse import align, land, new_store
from triptych.config.alignment import AlignmentRules
from triptych.tasks.alignment import stories
from triptych.tasks.alignment.method import alignment_method
from triptych.tasks.alignment.month import align_month
from triptych.tasks.alignment.story_names import story_name
from triptych.warehouse.alignment import save_month, stale_months
from triptych.warehouse.session import sql_files

SUBJECTS = {
    "Harbor tunnel": ("harbor tunnel", ["engineers", "dredging", "tolls", "commuters", "concrete"]),
    "Ballot recount": ("ballot recount", ["clerks", "precincts", "tally", "observers", "margin"]),
}
HARBOR, RECOUNT = SUBJECTS


def report(name, day, outlet="nyt"):
    """An invented report on the event that a running story has on that day."""
    phrase, words = SUBJECTS[name]
    own = story(outlet, day.toordinal() * 2 + (name == HARBOR), day)
    chance, detail = random.Random(own.url), own.title.split()[-1].lower()
    sentences = [f"It is {' and '.join(chance.sample(words, 3))} in the {phrase}, at {detail}." for _ in range(20)]
    return own.but(title=f"The {phrase} at <b>{detail}</b>", text=" ".join(sentences))


def weekly(name, first_day, weeks, outlet="nyt"):
    return [report(name, first_day + timedelta(weeks=week), outlet) for week in range(weeks)]


ARTICLES = [
    *weekly(HARBOR, date(2019, 1, 10), 12),
    report(HARBOR, date(2019, 2, 1), "fox"),  # The event of 31 January.
    *weekly(RECOUNT, date(2019, 2, 4), 4),
    *weekly(RECOUNT, date(2019, 2, 4), 1, "hpo"),
]
EVERYTHING = "from stories join story_events using (story_id) order by all"


@pytest.fixture(scope="module")
def winter(tmp_path_factory):
    store = new_store(tmp_path_factory.mktemp("winter"))
    fill(store, ARTICLES)
    return store


def test_a_story_runs_across_months_and_has_a_name(winter):
    assert rows(winter, "select name, first_day, last_day, articles, outlets from stories order by first_day") == [
        (HARBOR, date(2019, 1, 10), date(2019, 3, 28), 13, 2),
        (RECOUNT, date(2019, 2, 4), date(2019, 2, 25), 5, 2),
    ]
    by_outlet = [(name, *counts) for name, _, _, *counts in rows(winter, sql_files("examples")["24_stories_by_outlet"])]
    assert by_outlet[2:] == [(RECOUNT, "hpo", 1, 1, 4), (RECOUNT, "nyt", 4, 4, 4)]


def test_a_story_of_one_event_goes_by_its_headline(tmp_path):
    fill(store := new_store(tmp_path), ARTICLES[:1])
    assert rows(store, "select name, events from stories") == [(ARTICLES[0].title, 1)]


def test_a_new_day_redoes_only_its_month_and_a_quiet_month_ends_a_story(tmp_path):
    fill(store := new_store(tmp_path), weekly(HARBOR, date(2019, 1, 10), 2) + weekly(HARBOR, date(2019, 3, 10), 2))
    before = rows(store, "select story_id, events from stories order by first_day")
    assert [events for _, events in before] == [2, 2]
    land(store, [report(HARBOR, date(2019, 2, 14))])
    assert align(store) == ["2019-02"]
    assert rows(store, "select story_id, events from stories") == [(before[0][0], 5)]


@pytest.mark.parametrize("seed", range(3))
def test_every_event_is_in_one_story_whatever_the_order_of_runs_and_months(tmp_path, seed):
    chance = random.Random(seed)
    days = [date(2019, 1, 20) + timedelta(day) for day in (0, 10, 11, 12, 13, 25, 38, 39, 40, 41)]
    possible = [report(name, day, outlet) for name in SUBJECTS for day in days for outlet in OUTLETS]
    articles = chance.sample(possible, 20) + [story(chance.choice(OUTLETS), 0, day) for day in chance.sample(days, 4)]
    fill(at_once := new_store(tmp_path / "at-once"), articles)
    chance.shuffle(articles)
    piecemeal = new_store(tmp_path / "piecemeal")
    for part in (articles[:12], articles[12:]):
        land(piecemeal, part)
        with stale_months(piecemeal, alignment_method(AlignmentRules(), False)) as months:
            for month in chance.sample(months, len(months)):
                save_month(piecemeal, month, **vars(align_month(month.articles(), month.first_day, AlignmentRules())))
    assert rows(piecemeal, EVERYTHING) == rows(at_once, EVERYTHING)
    in_stories = rows(at_once, "select event_id from story_events order by all")
    assert in_stories == rows(at_once, "select event_id from events order by all")


def test_stories_hold_together_across_the_blocks_of_a_crowded_month(monkeypatch):
    monkeypatch.setattr(stories, "EVENTS_PER_BLOCK", 20)
    monkeypatch.setattr(stories, "OPEN_STORIES", 5)
    # Three running stories, among events that each stand alone.
    subjects = np.array([event % 6 if event % 6 < 3 else event for event in range(200)])
    found = stories.cluster_events(csr_array(np.eye(200, dtype=np.float32)[subjects]), np.zeros((200, 2), np.float32))
    assert ((found[:, None] == found) == (subjects[:, None] == subjects)).all()


@pytest.mark.parametrize(
    ("texts", "name"),
    [
        (["Talk of Veldan hacking grew.", "It was Veldan hacking, she said."], "Veldan hacking"),
        (["So said Veldan President Ivo Marn.", "They met Veldan President Ivo Marn."], ""),
        (["They met Senator Ivo Veldan.", "It was Senator Ivo Veldan."], "Ivo Veldan"),
        (["They fear hacking.", "No hacking was seen."], "Hacking"),
        (["It was hacked.", "All were hacked."], ""),
        (["They fear hacking.", "Nothing was seen."], ""),
    ],
)
def test_a_name_is_a_whole_phrase_that_recurs_as_the_bodies_write_it(texts, name):
    reports = [(text.title() if name else "", text) for text in texts]
    assert story_name(reports, {"veldan": 0.7, "hackin": 0.6, "hacked": 0.6, "senato": 0.1}) == name


def test_the_events_page_leads_to_a_timeline_of_each_story(winter):
    def read(address):
        return LexborHTMLParser(ada.get(address).raise_for_status().text)

    with Pages(winter) as pages, client(pages.address, "Ada") as ada:
        links = {link.text(): link.attributes["href"] for link in read("/events").css(".stories a")}
        assert list(links) == [HARBOR, RECOUNT]
        assert links[RECOUNT] in [link.attributes["href"] for link in read("/events").css(".happening .story")]
        assert [link.text() for link in read("/events?since=2019-03-01").css(".stories a")] == [HARBOR]
        timeline = read(links[RECOUNT])
        assert timeline.css_first("h1").text() == RECOUNT
        headlines = [link.text() for link in timeline.css("td.place-2 a")]
        assert headlines == [each.title for each in weekly(RECOUNT, date(2019, 2, 4), 4)]
        assert len(timeline.css("td.place-3 a")) == 1
        assert "no such story" in ada.get("/events?story=gone").text
