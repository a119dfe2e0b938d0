"""What a schedule that nobody watches leaves behind: days with too little data, and panels that have gone quiet."""

from dataclasses import replace
from datetime import date, timedelta

import pytest

from support.news import story, triplet
from support.product import LICENSED, rows
from support.warehouse import align, land, new_store
from triptych.config.run_options import DateRange
from triptych.config.settings import Settings
from triptych.tasks.runs.quiet_panels import QuietPanel, check_panels
from triptych.warehouse import live
from triptych.warehouse.live import Feed, FeedGap, Link
from triptych.warehouse.runs import utc_now

TODAY = date.today()
FEED = Feed("hpo", "https://huffpost.example/rss", utc_now(), items=["an item"])


def ago(days):
    return TODAY - timedelta(days)


@pytest.mark.parametrize("source", ["live", "import"])
def test_a_lacked_event_on_the_day_of_a_gap_has_too_little_data(store, source):
    day = date(2019, 3, 10)
    usual = [each for event in range(12) for each in triplet(event, day + timedelta(event % 2))]
    land(store, [*usual, *triplet(50, day)[:2]], source=source)
    align(store)

    def is_well_held():
        return rows(store, f"select is_well_held from outlet_days where outlet = 'hpo' and day = '{day}'") == [(True,)]

    assert is_well_held()
    live.save_feeds(store, "hpo", [FEED], [FeedGap("hpo", FEED.url, day, day, "feed_failing", True)], [])
    assert is_well_held() == (source == "import")
    statuses = {status for (status,) in rows(store, "select status from event_coverage where outlet = 'hpo'")}
    assert ("too_little_data" in statuses) == (source == "live")
    live.save_feeds(store, "hpo", [FEED], [], [])
    assert is_well_held()


def test_a_link_is_given_up_after_a_week_and_its_day_stays_a_gap(store):
    old = Link("old", "hpo", "https://huffpost.example/old", utc_now() - timedelta(8), day=ago(8))
    live.add_links(store, [old, replace(old, link_key="new", listed_at=utc_now(), day=TODAY)])
    live.give_up_links(store, utc_now() - timedelta(7))
    assert rows(store, "select outcome from feed_links order by listed_at") == [("failed",), ("to_fetch",)]
    assert rows(store, "select first_day from feed_gaps order by all") == [(ago(8),), (TODAY,)]


def test_a_live_panel_is_quiet_after_three_days_and_its_dead_feed_is_named(tmp_path):
    store, settings = new_store(tmp_path), Settings(data_dir=tmp_path)
    land(store, [*triplet(0, ago(4)), *triplet(1, ago(3))[:2]], source="live")
    live.save_feeds(store, "hpo", [replace(FEED, error="the server answered with status 404")], [], [])
    cause = rf"made\. The panel hpo has had no kept article since {ago(4)}: 1 of its feeds is dead\. What"
    with pytest.raises(QuietPanel, match=cause):
        check_panels(settings, ["live"], DateRange())
    land(store, [story("hpo", 1, ago(3))], source="live")
    check_panels(settings, ["live"], DateRange())


@pytest.mark.parametrize(("source", "cause"), [("live", "no feeds are listed"), ("cc-main", "has withdrawn")])
def test_a_panel_that_can_get_nothing_fails_the_first_run(store, source, cause):
    land(store, triplet(0, TODAY)[::2])
    with pytest.raises(QuietPanel, match=f"The panel nyt has no kept article: [^.]*{cause}"):
        check_panels(Settings(data_dir=store.data_dir), [source], DateRange(ago(1)))


def test_late_sources_are_measured_against_each_other_until_nothing_comes_at_all(tmp_path):
    store, settings, dates = new_store(tmp_path, outlets=LICENSED), Settings(data_dir=tmp_path), DateRange(ago(400))
    land(store, triplet(0, ago(300)))
    check_panels(settings, ["import"], dates)
    land(store, triplet(1, ago(200))[:2])
    with pytest.raises(QuietPanel, match=r"made\. The panel hpo .* none has been imported"):
        check_panels(settings, ["import"], dates)
    with store.writing_batch() as session:
        session.connection.execute(
            "insert into stored_runs values ('1', 'keep-current', 'succeeded', $1, $1, $1, $1, '{}', '{}', '{}', $2)",
            [ago(150), '{"articles_imported": 2}'],
        )
    with pytest.raises(QuietPanel, match=r"The panel fox .* The panel nyt .* The panel hpo "):
        check_panels(settings, ["import"], dates)
