from datetime import date

from hypothesis import given, settings
from hypothesis import strategies as st

from support.news import story, triplet
from support.product import rows
from support.warehouse import align, land, new_store

ARTICLE = story("fox", 0)
COPIES = [
    ARTICLE,
    ARTICLE.but(url=ARTICLE.url + "?utm_source=feed", text=ARTICLE.text + " More."),
    ARTICLE.but(url=ARTICLE.url.replace("https://www.", "http://"), text="A stub."),
    story("nyt", 0),
]


@settings(max_examples=6, deadline=None, derandomize=True)
@given(st.permutations(COPIES * 2), st.integers(1, 7))
def test_the_fullest_copy_of_an_address_stands_whatever_the_order(tmp_path_factory, copies, cut):
    store = new_store(tmp_path_factory.mktemp("data"))
    land(store, copies[:cut])
    land(store, copies[cut:])
    assert rows(store, "select url from articles order by outlet") == [(COPIES[1].url,), (COPIES[3].url,)]


def test_a_new_day_realigns_only_its_months_and_gives_the_result_of_aligning_all(store, tmp_path):
    days = [date(2019, 1, 15), date(2019, 2, 27), date(2019, 4, 15)]
    old = [each for event, day in enumerate(days) for each in triplet(event, day)]
    new = triplet(9, date(2019, 3, 1))
    land(store, old)
    assert align(store) == ["2019-01", "2019-02", "2019-04"]
    land(store, new)
    assert align(store) == ["2019-02", "2019-03"]
    assert align(store) == []
    at_once = new_store(tmp_path / "at-once")
    land(at_once, new + old)
    align(at_once)
    assert rows(store, "from candidates order by rank") == rows(at_once, "from candidates order by rank")


def test_a_month_that_loses_its_articles_loses_its_candidates(store):
    land(store, [each.but(text="Too short.") for each in triplet(0)])
    align(store, no_filter=True)
    assert rows(store, "select count(*) from candidates") == [(1,)]
    align(store)
    assert rows(store, "select count(*) from candidates") == [(0,)]


def test_a_story_under_two_addresses_aligns_once_and_its_copy_says_of_what(store):
    copy = ARTICLE.but(url="https://www.foxnews.com/politics/another-slug", text=ARTICLE.text.rpartition(" ")[0])
    land(store, [*triplet(0), copy])
    align(store)
    assert rows(store, "select fox_url from candidates") == [(ARTICLE.url,)]
    of_what = "select a.url, a.verdict, b.url from articles a join articles b on b.article_id = a.duplicate_of"
    assert rows(store, of_what) == [(copy.url, "duplicate", ARTICLE.url)]
