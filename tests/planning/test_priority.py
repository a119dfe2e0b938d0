from datetime import date, timedelta

import numpy as np
import pyarrow as pa

from triptych.config.run_options import DateRange
from triptych.tasks.sources.common_crawl.cc_main.periods import divide, evenly_found, recount
from triptych.tasks.sources.common_crawl.cc_main.priority import highest_priority, narrow_by_ids

DAY = date(2019, 3, 20)
FILLER = [f"{a}{b}x-{b}{a}y-{a}{a}{b}z" for a in "bcdfghjklm" for b in "npqrstvwaeiou"]


def page(position, slug, day=DAY, **more):
    place = {"position": position, "outlet": str(position), "url": f"https://{position}.example/news/{slug}"}
    return place | {"first_day": day, "last_day": day} | more


def first_choices(captures, stored=(), count=2):
    unrelated = [page(1 + n % 3, slug) for n, slug in enumerate(FILLER)]
    table = pa.Table.from_pylist([each | {"politics": 1.0} for each in [*captures, *unrelated]])
    far = page(1, "long-ago", date(2001, 1, 1), title="", opening="", verdict="", event_id="", confidence=0.0)
    return set(highest_priority(table, pa.Table.from_pylist([far, *stored]), DateRange(DAY, DAY), count))


def article(position, title, confidence=0.0):
    return page(position, "123", title=title, opening="", verdict="kept", event_id=title, confidence=confidence)


def test_slugs_that_match_on_the_same_day_come_first():
    late = [page(n, "harbor-bill-veto-quinones", DAY + timedelta(9 * n)) for n in (1, 2, 3)]
    assert first_choices([*late, *(page(n, "ferry-tax-okafor-resigns") for n in (1, 2, 3))]) < {3, 4, 5}


def test_a_subject_that_recurs_on_other_days_waits_for_one_that_does_not():
    daily = [page(n, "okafor-ferry-tax-crossword", DAY + timedelta(later)) for later in (0, 7) for n in (1, 2, 3)]
    assert first_choices([*daily, *(page(n, "harbor-veto-quinones") for n in (1, 2, 3))]) <= {6, 7, 8}


def test_pages_that_resemble_nothing_have_no_priority():
    assert first_choices([page(1, "harbor-veto-quinones")]) == set()


def test_stored_articles_ask_for_the_page_that_completes_them_unless_they_have_a_triplet():
    captures = [page(3, "ferry-tax-okafor-resigns"), page(3, "harbor-bill-veto-quinones")]
    ferry = [article(n, "Okafor Resigns Over Ferry Tax", confidence=0.9) for n in (1, 2, 3)]
    others = [article(n, title) for n in (1, 2) for title in ("Okafor Resigns: Ferry Tax", "Quinones Harbor Bill Veto")]
    assert first_choices(captures, [*ferry, *others], count=1) == {1}


def test_ids_date_their_neighbours_only_where_they_rise_with_time():
    def narrowed(days):
        first, last = np.array([*days, 0.0]), np.array([*days, 400.0])
        urls = [f"https://a.example/a-story-n{n}" for n in (100100, 100200, 100300, 100400, 100250)]
        narrow_by_ids(["a"] * 5, urls, first, last)
        return first[-1], last[-1]

    assert narrowed([10, 20, 22, 40]) == (19.5, 22.5)
    assert narrowed([40, 10, 22, 20]) == (0, 400)


def test_a_rich_period_cannot_meet_the_goal_until_the_others_have_had_their_chance():
    periods = divide(DateRange(date(2010, 1, 1), date(2013, 12, 31)), triplets=4)
    assert [each.days.last.year for each in periods] == [2010, 2012, 2011, 2013]
    recount(periods, [date(2010, 5, 1)] * 4)
    assert evenly_found(periods, periods) == 1
    assert evenly_found(periods, periods[:1]) == 4
