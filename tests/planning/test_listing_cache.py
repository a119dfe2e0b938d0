"""A cached listing's addresses are read again when the code or the rules that read them change."""

from datetime import UTC, datetime

from triptych.config.outlets import load_outlet
from triptych.tasks.sources.common_crawl.cc_main import address_columns
from triptych.tasks.sources.common_crawl.cc_main.listing_cache import ListingCache
from triptych.tasks.sources.common_crawl.cc_main.listings import Listing, ListingPage, listing_table
from triptych.tasks.sources.common_crawl.crawls import Crawl
from triptych.tasks.sources.common_crawl.index import Capture


def test_a_page_is_outdated_by_other_code_or_other_rules_but_not_by_a_withdrawal(tmp_path, monkeypatch):
    now, fox, cache = datetime(2019, 3, 20, tzinfo=UTC), (load_outlet("fox"),), ListingCache(tmp_path, "index")
    captures = listing_table([Capture("https://www.foxnews.com/politics/a-vote", now, "file", 0, 1)], "crawl", fox)
    cache.keep_page(ListingPage(Listing(Crawl("crawl", "", now, now), "foxnews.com"), 0), captures)

    def is_outdated(**table):
        return bool(cache.files_read_by_other_rules((load_outlet("fox", {"fox": table}),)))

    assert not is_outdated(withdrawn=True)
    assert is_outdated(addresses={"editorials": "/politics/"})
    monkeypatch.setattr(address_columns, "code_revision", lambda module: f"another revision of {module}")
    assert is_outdated()
