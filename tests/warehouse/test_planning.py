from datetime import UTC, date, datetime

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from support.warehouse import OUTLETS
from triptych.config.run_options import DateRange
from triptych.tasks.sources.common_crawl.cc_main.listings import listing_table
from triptych.tasks.sources.common_crawl.index import Capture
from triptych.warehouse.batches import save_fetches
from triptych.warehouse.planning import MOST_CAPTURES_TRIED, CachedListings, plan_fetches

MARCH = DateRange(date(2019, 3, 1), date(2019, 3, 31))
UNDATED = "https://www.foxnews.com/politics/a-vote"


def capture(url, offset, month=4, year=2019, **row):
    return Capture(url, datetime(year, month, 1, tzinfo=UTC), "a.warc.gz", offset, 100, **row)


@pytest.fixture
def to_fetch(store, tmp_path):
    def to_fetch(*captures, no_filter=False):
        pq.write_table(listing_table(captures, "crawl", OUTLETS), tmp_path / "listing.parquet")
        listed = CachedListings([tmp_path / "listing.parquet"], ["crawl"], {"fox": 1, "nyt": 2, "hpo": 3})
        plan = plan_fetches(store, listed, MARCH, no_filter, tmp_path / "plan.parquet")
        return sorted(pq.read_table(plan.file)["record_offset"].to_pylist())

    return to_fetch


def mark(store, offset, outcome):
    row = {"filename": "a.warc.gz", "record_offset": offset, "outlet": "fox", "outcome": outcome}
    save_fetches(store, None, pa.Table.from_pylist([row]))


def test_one_whole_plain_capture_is_fetched_of_all_an_articles_variants(to_fetch):
    assert to_fetch(
        capture(UNDATED, 1, status=301),
        capture(UNDATED, 2, is_truncated=True),
        capture(f"{UNDATED}.amp", 3),
        capture(f"{UNDATED}?utm_source=feed", 4, month=5),
        capture(UNDATED, 5, month=6),
    ) == [4]


def test_another_capture_is_tried_only_after_a_bad_one_and_only_so_often(to_fetch, store):
    captures = [capture(UNDATED, offset) for offset in range(9)]
    for offset in range(MOST_CAPTURES_TRIED):
        assert to_fetch(*captures) == [offset]
        mark(store, offset, "truncated")
    assert to_fetch(*captures) == []


def test_an_extracted_article_is_not_fetched_again_from_a_better_capture(to_fetch, store):
    mark(store, 2, "extracted")
    assert to_fetch(capture(UNDATED, 1), capture(f"{UNDATED}.amp", 2)) == []


def test_an_undated_address_is_dated_by_its_other_forms_and_its_first_capture(to_fetch):
    assert to_fetch(capture(UNDATED, 1), capture("https://www.foxnews.com/politics/2012/05/05/a-vote/", 2)) == []
    assert to_fetch(capture(UNDATED, 1), capture(UNDATED, 2, month=1)) == []


def test_one_slug_on_two_days_is_two_articles(to_fetch):
    urls = [f"https://www.foxnews.com/politics/2019/03/{day}/a-vote.html" for day in (10, 20)]
    assert to_fetch(capture(urls[0], 1), capture(urls[1], 2)) == [1, 2]


def test_lifting_the_filters_picks_up_what_they_skipped(to_fetch):
    captures = capture("https://www.foxnews.com/opinion/a-view", 1), capture("https://www.foxnews.com/sports/a-game", 2)
    assert to_fetch(*captures) == []
    assert to_fetch(*captures, no_filter=True) == [1, 2]
