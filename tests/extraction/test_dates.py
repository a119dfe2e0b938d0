from datetime import UTC, date, datetime
from zoneinfo import ZoneInfo

import pytest

from support.invented_pages import extracted, page_in
from triptych.tasks.text.dates import day_in

NEW_YORK = ZoneInfo("America/New_York")


@pytest.mark.parametrize(
    "written",
    [
        "20160701",
        "2016-07-01",
        "2016-07-02T03:30:00.000Z",
        "2016-07-01T00:00:00Z",
        "2016-07-01 23:30:00 -0400",
        "Fri, 01 Jul 2016 23:30:00 EST",
        "Sat, 02 Jul 2016 03:30:00 GMT",
        "Published July 1, 2016",
        "Fri Jul 01 2016 23:30:00 GMT-0400 (EDT)",
        "07/ 1/16",
    ],
)
def test_spellings_of_one_day(written):
    assert day_in(written, NEW_YORK) == date(2016, 7, 1)


@pytest.mark.parametrize("written", ["", "22 hours ago", "July 1", "0001-01-01", "1970-01-01T00:00:00Z", "9" * 500])
def test_what_is_no_date(written):
    assert day_in(written, NEW_YORK) is None


def test_a_date_after_the_capture_gives_way_to_the_next():
    html = page_in("fox_2012").replace("2016-03-01", "2016-04-01")
    assert extracted(html, path="/politics/2016/03/02/bill.html").published_on == date(2016, 3, 2)
    assert extracted(html).defect == "no_date"


def test_the_day_of_capture_is_the_outlets_own():
    html = page_in("fox_2012")
    assert extracted(html, captured_at=datetime(2016, 3, 1, 6, tzinfo=UTC)).published_on == date(2016, 3, 1)
    assert extracted(html, captured_at=datetime(2016, 3, 1, 4, tzinfo=UTC)).published_on is None
