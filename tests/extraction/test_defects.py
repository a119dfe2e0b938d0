from concurrent.futures import ThreadPoolExecutor

import pytest

from support.invented_pages import FIRST, LAST, OUTLETS, TEXT, extracted, page_in
from triptych.tasks.extraction import limits


def bare(head="", body="<p>Watch the vote.</p>"):
    return f"<html><head>{head}</head><body>{body}</body></html>"


@pytest.mark.parametrize(
    ("outlet", "html", "defect"),
    [
        ("nyt", page_in("nyt_2018", body='<div data-testid="optimistic-truncator-message"></div>'), "teaser"),
        ("nyt", page_in("nyt_2007", body='<div id="pageLinks"><a href="?p=2">2</a></div>'), "one_of_several_pages"),
        ("gazette", bare('<link rel="next" href="/bill?page=2">'), "one_of_several_pages"),
        ("nyt", bare('<meta name="PST" content="Video">'), "video_page"),
        ("fox", bare('<meta name="prism.section" content="video">'), "video_page"),
        ("gazette", bare('<meta property="og:type" content="video.other">'), "video_page"),
        ("nyt", bare('<meta name="PT" content="Multimedia">'), "multimedia_page"),
        ("nyt", bare('<meta name="PST" content="LiveBlog">'), "live_blog"),
        ("nyt", bare('<meta name="CG" content="briefing">'), "round_up"),
        ("nyt", bare('<meta name="PT" content="Homepage">'), "section_front"),
        ("fox", bare(body='<div class="article-text"><figure>A photo</figure></div>'), "no_text"),
        ("fox", b"", "no_text"),
        ("fox", bare(body=f'<div class="article-text">{FIRST}</div>'), "no_date"),
        ("fox", page_in("fox_2012").partition("<p>Senator")[0], "truncated"),
        ("gazette", f"<html><body><article><h1>Bill</h1><p>{FIRST[:40]}", "truncated"),
    ],
    ids=lambda value: value if len(value) < 30 else "page",
)
def test_each_defect_has_its_verdict_and_evidence(outlet, html, defect):
    article = extracted(html, outlet)
    assert article.defect == defect
    assert article.defect_evidence


def test_the_capture_and_the_address_can_show_a_defect():
    assert extracted(b"", is_too_large=True).defect == "too_large"
    assert extracted(page_in("fox_blog"), path="/politics/").defect == "section_front"
    path = "/2016/03/02/us/bill.html?pagewanted="
    assert extracted(page_in("nyt_2007"), "nyt", path + "2").defect == "one_of_several_pages"
    assert extracted(page_in("nyt_2007"), "nyt", path + "all").defect is None


LAYOUTS = [(outlet.key, layout.name) for outlet in OUTLETS.values() for layout in outlet.markup.layouts]


@pytest.mark.parametrize(("outlet", "layout"), LAYOUTS)
def test_a_flagged_page_is_whole_exactly_when_its_article_is(outlet, layout):
    html = page_in(layout)
    before_end = html.rpartition("</body>")[0]
    for whole in (html, f"{html}<!-- 12 ms -->", f"{before_end}<script>var a = '</bo", f'{before_end}<a href="/mo'):
        article = extracted(whole, outlet, is_truncated=True)
        assert (article.defect, article.text) == (None, TEXT)
    for cut in range(html.index(FIRST[:20]), html.index(LAST[-20:]) + 10, 7):
        assert extracted(html[:cut], outlet, is_truncated=True).defect == "truncated", html[:cut]


def test_a_page_without_a_layout_is_judged_by_the_element_around_its_paragraphs():
    paragraphs = "".join(f"<p>{FIRST} {number}. {LAST}</p>" for number in range(5))
    opening = f'<meta name="date" content="2016-03-01"><div class="story">{paragraphs}'
    assert extracted(f"{opening}</div><script>x = 1", "gazette", is_truncated=True).defect is None
    assert extracted(f"{opening}<script>x = '</body>' +", "gazette", is_truncated=True).defect == "truncated"


def test_an_article_that_calls_itself_a_video_is_still_an_article():
    assert extracted(page_in("hpo_2015", head='<meta property="og:type" content="video">'), "hpo").defect is None


COSTLY = {
    "attributes": f"<p {' '.join(f'a{n}' for n in range(600_000))}>",
    "attributes among quoted brackets": "<p " + " ".join(f"a{n}" if n % 200 else f'a{n}="<>"' for n in range(600_000)),
    "attributes that merge": "".join(f"<body {' '.join(f'a{n}-{m}' for m in range(90))}>" for n in range(5_000)),
    "open formatting": "<p>" + "".join(f"<b id={n}>" for n in range(4_000)) + "<p>x" * 4_000,
    "a long link left open": f"<p><a title='<>' href='{'x' * 300_000}'>" + "<p>x" * 9_000,
}
HARMLESS = {
    "many comments": "<div><b class=name>Pat</b><p>Agreed.<br></div>" * 4_000,
    "deep nesting": "<div>" * 3_000,
    "an inline image": f"<img src='data:image/png;base64,{'A' * 500_000}'>",
    "a script": f"<script>if (a <b ) x = [{'1, ' * 100_000}]</script>",
}


def test_a_page_past_a_cap_is_refused():
    assert extracted(page_in("fox_2012", body="x" * 5_000_000)).defect == "too_large"
    assert extracted(page_in("fox_2012", body="<br>" * 40_000)).defect == "too_complex"


@pytest.mark.parametrize("name", COSTLY)
def test_a_page_that_would_stall_the_parser_needs_a_deadline(name):
    assert not limits.is_quick_to_parse(page_in("fox_2012", body=COSTLY[name]).encode())


@pytest.mark.parametrize("name", ["attributes", "open formatting"])
def test_such_a_page_is_given_up_in_any_thread(name, monkeypatch):
    # Left alone, the first takes a quarter of an hour and the second 6 GB.
    monkeypatch.setattr(limits, "DEADLINE_SECONDS", 2)
    with ThreadPoolExecutor(1) as thread:
        article = thread.submit(extracted, page_in("fox_2012", body=COSTLY[name])).result()
    assert (article.defect, article.defect_evidence) == ("too_complex", "over 2 seconds or 1,000 MB to read")


@pytest.mark.parametrize("name", HARMLESS)
def test_a_page_that_is_merely_big_is_read(name):
    article = extracted(page_in("fox_2012", body=HARMLESS[name]))
    assert (article.defect, article.text) == (None, TEXT)


@pytest.mark.parametrize(
    "markup",
    ["<table>" + "<tr><td colspan=1000 rowspan=1000>x" * 1_000 + "</table>", f"<p>y{' ' * 1_000_000}z</p>"],
    ids=["cell spans", "spaces"],
)
def test_cell_spans_and_runs_of_spaces_do_not_swell_the_text(markup):
    text = extracted(bare(body=f"<article><div><p>{FIRST}</p>{markup}</div></article>"), "gazette").text
    assert FIRST in text
    assert len(text) < 10_000


def test_trafilatura_reads_a_big_page_within_the_limits():
    menu = "<nav>" + "<a href=/x>Section</a>" * 6_000 + "</nav>"
    article = extracted(bare(body=f"{menu}<div class=story><p>{FIRST}</p><p>{LAST}</p></div>"), "gazette")
    assert (article.layout, article.text) == ("general", TEXT)
