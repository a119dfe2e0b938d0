import pytest

from support.invented_pages import TEXT, extracted, page_in
from triptych.tasks.filtering.wire import wire_agency_in


@pytest.mark.parametrize(
    ("text", "agency"),
    [
        (f"WASHINGTON (AP) — {TEXT}", "AP"),
        (f"DES MOINES, Iowa (AP) -- {TEXT}", "AP"),
        (f"By Pat Doe\nWASHINGTON, March 1 (Reuters) - {TEXT}", "Reuters"),
        (f"PARIS (AFP) – {TEXT}", "AFP"),
        (f"By PAT DOE, Associated Press\n{TEXT}", "AP"),
        (f"{TEXT}\n(Copyright 2016 by The Associated Press. All Rights Reserved.)", "AP"),
        (f"{TEXT} (Reporting by Pat Doe; Editing by Sam Roe)", "Reuters"),
        (f"{TEXT}\nThe Associated Press contributed to this report.", None),
        (f"The senator told The Associated Press (AP) that she would run.\n{TEXT}", None),
        (f"Advanced Placement (AP) English classes will close.\n{TEXT}", None),
        (f"A Reuters poll shows a tie.\n{TEXT}", None),
        ("", None),
    ],
)
def test_datelines_and_credits(text, agency):
    assert wire_agency_in(text) == agency


@pytest.mark.parametrize(
    ("layout", "markup", "agency"),
    [
        ("fox_2012", '<meta name="dc.source" content="Associated Press">', "AP"),
        ("fox_2012", '<meta name="dc.source" content="Rapid City Journal">', None),
        ("fox_story", '<img src="/images/service_ap_36.gif">', "AP"),
        ("nyt_2014", '<meta name="byl" content="By REUTERS">', "Reuters"),
        ("hpo_2010", '<img src="/images/ap_wire.png">', "AP"),
        ("hpo_2015", '<div class="wire-partner-component"><img class="reuters">Pat Doe</div>', "Reuters"),
        ("hpo_2020", '<div class="entry-wirepartner"><img alt="AP logo">Pat Doe</div>', "AP"),
    ],
)
def test_markup(layout, markup, agency):
    assert extracted(page_in(layout, body=markup), layout[:3]).wire_agency == agency


def test_address():
    assert extracted(page_in("nyt_2014"), "nyt", "/aponline/2016/03/01/us/bill.html").wire_agency == "AP"
