import random
from datetime import date, timedelta

import pytest

from support.common_crawl import sort_key
from triptych.config.run_options import DateRange
from triptych.tasks.sources.common_crawl.cc_main.index_pages import KeyRange, needed_next

WEEK = DateRange(date(2019, 2, 26), date(2019, 3, 8))
FORMS = {
    "https://www.gazette.example/{day:%Y/%m/%d}/{slug}": 70,
    "https://www.gazette.example/wire/{day:%Y/%m/%d}/{slug}": 12,
    "https://www.gazette.example/vote/{day.year}/{day.month}/{day.day}/{slug}": 6,
    "https://www.gazette.example/world/{day:%Y/%b/%d}/{slug}": 6,
    "https://www.gazette.example/article/{slug}": 2,
    "https://caucus.blogs.gazette.example/{day:%Y/%m/%d}/{slug}": 2,
    "https://mobile.gazette.example/{day:%Y/%m/%d}/{slug}": 2,
}


def read_as_needed(keys, page_size):
    """The keys that are seen, and the number of calls."""
    pages, read = [keys[start : start + page_size] for start in range(0, len(keys), page_size)], {}
    while (needed := needed_next(len(pages), read, WEEK)).pages:
        read |= {n: KeyRange(pages[n][0], pages[n][-1], pages[n] == sorted(pages[n])) for n in needed.pages}
    by_prefix = [[key for key in keys if key.startswith(sort_key(prefix))] for prefix in needed.prefixes]
    calls = len(read) + sum(2 + len(each) // page_size for each in by_prefix)
    return {key for each in [*(pages[n] for n in read), *by_prefix] for key in each}, calls


def invented_site(seed):
    chance, days = random.Random(seed), {}
    for number, form in enumerate(chance.choices(list(FORMS), list(FORMS.values()), k=6000)):
        day = date(2020, 3, 1) - timedelta(chance.randrange(4000))
        days[sort_key(form.format(day=day, slug=f"story-{number}"))] = day if "{day" in form else WEEK.first
    return days, {key for key, day in days.items() if WEEK.first <= day <= WEEK.last}


@pytest.mark.parametrize("page_size", [7, 30, 200, 5000])
@pytest.mark.parametrize("seed", range(3))
def test_no_address_of_the_days_and_no_undated_one_is_missed(seed, page_size):
    days, wanted = invented_site(seed)
    seen, calls = read_as_needed(sorted(days), page_size)
    assert wanted <= seen
    assert page_size > 30 or calls < len(days) / page_size / 3


def test_an_index_that_is_not_sorted_is_read_whole():
    days, _ = invented_site(0)
    assert read_as_needed(list(days), 30)[0] == set(days)


def test_the_pages_inside_a_folder_without_news_are_skipped():
    read = {0: KeyRange("com,a)/us/a", "com,a)/video/b", True), 9: KeyRange("com,a)/video/x", "com,a)/world/z", True)}
    assert needed_next(10, read, WEEK, lambda url: "a.com/video/" if "/video/" in url else None).pages == []
    assert needed_next(10, read, WEEK).pages == [8]
