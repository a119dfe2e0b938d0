"""Which articles are compared: whole events, in any scope."""

import csv
import logging
from datetime import timedelta

import pyarrow as pa
import pytest

from support.browser import Pages, client
from support.curation import approve_stories, copy_of
from support.news import FIRST_DAY, story, triplet
from support.product import rows
from support.studies import study_on
from support.warehouse import align
from triptych import TriptychError
from triptych.config.scope import Scope
from triptych.tasks.comparison import updating
from triptych.warehouse.comparison import MOST_CHARACTERS
from triptych.warehouse.store import Store

SHARED = "The harbor will close on Friday, and the ferry will stop running for a whole year."
FOOTER = "Get our newsletter on tariffs."


def articles():
    """Event 0 has a second report and a very long one. Event 1 has two panels, 2 has one, and 3 has a copy."""
    fox, nyt, hpo = triplet(0)
    later = story("hpo", 0, words=200).but(outlet="fox", url=f"{fox.url}-later", day=fox.day + timedelta(1))
    later = later.but(text=" ".join(reversed(later.text.split())) + f"\n{SHARED}")
    first = [
        fox.but(text=f"The ferry is in the harbor.\n{fox.text}"),
        later,
        nyt.but(text="\n".join([nyt.text] * 50)),
        hpo.but(text=f"{SHARED}\n{hpo.text}"),
    ]
    fox, nyt, _ = triplet(1)
    second = [fox.but(text=f"The tariffs rose.\n{fox.text}\nSo did quotas."), nyt]
    fox, nyt, hpo = triplet(3)
    events = [first, second, [story("hpo", 2)], [fox, nyt, hpo.but(text=fox.text)]]
    return [
        each.but(text=f"{each.text}\n{FOOTER}" if each.outlet == "hpo" else each.text).row()
        | {"topic": f"Topic {number}"}
        for number, event in enumerate(events)
        for each in event
    ]


@pytest.fixture(scope="module")
def compared(tmp_path_factory):
    study = study_on(tmp_path_factory.mktemp("scope"))
    study.import_articles(pa.Table.from_pylist(articles()))
    align(store := Store.open(study.settings.data_dir))
    study.compare()
    return store


def held(session):
    query = (
        "select extra['topic'][-1], count(*) from articles_in_scope inner join articles using (article_id) group by all"
    )
    return dict(session.connection.sql(query).fetchall())


def test_every_report_of_an_event_that_two_panels_reported_is_compared(compared):
    assert rows(compared, "select count(*), max(panels) from compared_articles group by event_id order by all") == [
        (2, 2),
        (4, 3),
    ]
    assert rows(compared, "select outlet from articles_in_scope where is_wire_copy order by all") == [
        ("fox",),
        ("hpo",),
    ]
    ((length, last_offset),) = rows(
        compared,
        """select max(len(articles.text)), max(end_offset)
        from sentence_matches inner join articles using (article_id) where verdict = 'too_long'""",
    )
    assert 0.9 * MOST_CHARACTERS < last_offset <= MOST_CHARACTERS < length


def test_a_match_names_its_article_and_the_join_by_candidate_finds_no_wrong_one(compared):
    by_article = f"""select theirs.text
        from (
            select unnest(matches, recursive := true) from sentence_matches where outlet = 'hpo' and text = '{SHARED}'
        )
        inner join sentence_matches as theirs using (article_id, sentence_index)"""
    assert rows(compared, by_article) == [(SHARED,)]
    assert rows(
        compared, f"select outlet, matching_sentences from sentence_matches where text = '{SHARED}' order by 1"
    ) == [
        ("fox", [0]),
        ("hpo", [None]),
    ]
    repeated = (
        "select 1 from sentence_matches where candidate_id is not null group by candidate_id, outlet, sentence_index"
    )
    assert rows(compared, f"{repeated} having count(*) > 1") == []


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({"about": "Tariffs"}, {"1": 2}),
        ({"about": "tariffs fell, ferry harbor"}, {"0": 4}),
        ({"about": "tariff, quotas"}, {}),
        ({"where": {"topic": ["Topic 1", "Topic 2"]}}, {"1": 2, "2": 1}),
        ({"first_day": FIRST_DAY + timedelta(1), "last_day": "2019-03-22"}, {"0": 1, "1": 2, "2": 1}),
        ({"where": ["Topic=topic 2", "topic = Topic 3"]}, {"2": 1, "3": 3}),
        ({"where": {"topic": "Topic 0"}, "last_day": FIRST_DAY}, {"0": 3}),
    ],
    ids=str,
)
def test_a_scope_can_be_read_without_changing_the_study(compared, options, expected):
    before = compared.revision()
    with updating.comparison_of(compared, Scope.of(**options)) as (session, unread):
        assert (held(session), unread) == (expected, 0)
    assert compared.revision() == before


def test_a_scope_is_stated_exported_and_gone_with_the_next_comparison(compared, tmp_path, triptych, caplog):
    store = copy_of(compared, tmp_path / "data")
    study = study_on(store.data_dir)
    said = "articles about “tariffs” from 2019-03-01"
    assert f"Scope: {said}" in triptych("compare", "--about", "tariffs", "--from", "2019-03-01").stdout
    updating.catch_up(store, Scope())
    assert rows(store, "select scope, articles, is_complete from comparison_scope") == [(said, 2, True)]

    assert study.export(tmp_path / "set.csv", "comparison", text=False) == 1
    exported = list(csv.DictReader((tmp_path / "set.csv").open(encoding="utf-8-sig")))
    assert sorted((row["article_id"],) for row in exported) == rows(
        store, "select article_id from compared_articles order by 1"
    )
    assert {"text", "title"}.isdisjoint(exported[0]) and exported[0]["topic"] == "Topic 1"
    assert f"Its scope is {said}" in (tmp_path / "set.csv.datasheet.md").read_text(encoding="utf-8")

    with caplog.at_level(logging.INFO):
        found = study.compare()
    assert (found.scope, found.articles, found.newly_compared) == ("the whole study", 10, 0)
    assert f"held {said}" in caplog.text


def test_the_report_page_says_its_scope_and_leaves_the_views_alone(compared):
    asked = {"about": "tariffs", "first_day": "2019-03-01", "last_day": "", "story": "", "where": "topic=Topic 1"}
    with Pages(compared) as pages, client(pages.address, "Dee") as http:
        for path in ("/report", "/report/download"):
            assert "about “tariffs” whose topic is “Topic 1” from 2019-03-01" in http.get(path, params=asked).text
        refused = http.get("/report", params={"story": "nothing"})
    assert refused.status_code == 400 and "no story nothing" in refused.text
    assert rows(compared, "select scope from comparison_scope") == [("the whole study",)]


def test_a_story_is_a_scope(compared):
    query = "select story_id, article_id from story_events inner join event_articles using (event_id) order by all"
    story_id = (members := rows(compared, query))[0][0]
    with updating.comparison_of(compared, Scope.of(story=story_id)) as (session, _):
        found = session.connection.sql("select article_id from articles_in_scope order by 1").fetchall()
    assert [(story_id, *row) for row in found] == [row for row in members if row[0] == story_id]


def test_an_approved_triplet_is_one_event_and_can_be_compared_alone(compared, tmp_path):
    store = copy_of(compared, tmp_path / "data")
    study = study_on(store.data_dir)
    approve_stories(store, [*triplet(1)[:2], story("hpo", 2)])
    found = study.compare()
    assert (found.approved, found.compared_articles, found.newly_compared) == (1, 7, 1)
    found = study.compare(approved_only=True)
    assert (found.basis, found.articles, found.compared_articles) == ("triplets", 10, 3)
    assert study.compare(whole_events=True).compared_articles == 7


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"about": "?!"}, "no word to look for"),
        ({"where": "topic"}, "topic=immigration"),
        ({"where": "desk=1"}, "Name one of topic"),
        ({"where": "topic=Topic 9"}, "such as 'Topic 0', 'Topic 3'"),
        ({"about": ["harbor"]}, "one text"),
        ({"first_day": 2019}, "YYYY-MM-DD"),
        ({"story": "nothing", "approved_only": True}, "no story nothing"),
        ({"first_day": "2019-04-01", "last_day": "2019-03-01"}, "reversed"),
        ({"approved_only": True, "whole_events": True}, "only one of"),
    ],
    ids=str,
)
def test_a_bad_scope_is_refused_with_its_cause(compared, options, message):
    with pytest.raises(TriptychError, match=message):
        study_on(compared.data_dir).compare(**options)
    assert rows(compared, "select basis from comparison_basis") == [("events",)]


def test_a_crawl_and_a_page_do_not_wait_for_another_comparison(compared):
    with compared.lock("comparison"):
        assert updating.compare_after_crawl(compared, workers=None) is None
        updating.catch_up(compared, Scope())
