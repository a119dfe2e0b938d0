"""Pages of an outlet without rules. Every page here is invented."""

import subprocess
import sys
from datetime import date
from pathlib import Path

import pytest

from support.invented_pages import FIRST, LAST, TITLE, extracted

MIDDLE = "Supporters of the bill said that the harbor had waited long enough for a deeper channel."
TEXT = f"{FIRST}\n{MIDDLE}\n{LAST}"
STORY = "".join(f"<p>{line}</p>" for line in TEXT.splitlines())
OTHER = "A mayor opened a bridge on Monday, and a band played for the crowd until it was dark."


def read(body=f"<div class=story>{STORY}</div>", top=f"<h1>{TITLE}</h1>", head="", around=""):
    html = f"<html><head>{head}</head><body>{around}<main><div>{top}</div>{body}</main></body></html>"
    return extracted(html, "gazette", "/news/harbor-bill")


@pytest.mark.parametrize(
    "body",
    [
        f"<div class=story>{STORY}</div><div id=comments>{f'<p>{OTHER}</p>' * 9}</div>",
        f"<div class=story>{STORY}</div><ul>{f'<li><p>{OTHER}</p></li>' * 9}</ul>",
        f"<div class=story>{STORY}</div>" + f"<article><h3>Bridge</h3><p>{OTHER}</p></article>" * 9,
        f"<p class=standfirst>{OTHER}</p><div class=has-sidebar>{STORY}</div>",
        f"<div class=story>{FIRST}<br><br>{MIDDLE}<br><br>{LAST}</div>",
        "".join(f"<div class=card><div class=inner><p>{line}</p></div></div>" for line in TEXT.splitlines()),
        f"<div class=story><p>{FIRST}</p><div class=rest><p>{MIDDLE}</p><p>{LAST}</p></div></div>",
        f"<div class=a><p class=t>{FIRST}</p></div><div class=b><p class=t>{MIDDLE}</p><p class=t>{LAST}</p></div>",
    ],
    ids=["comments", "a list", "cards", "a summary", "line breaks", "pieces", "lead outside", "lead apart"],
)
def test_the_body_is_found(body):
    article = read(body)
    assert (article.layout, article.text) == ("general", TEXT)


@pytest.mark.parametrize(
    "matter",
    [
        "<h2>The vote ends a year of argument.</h2>",
        "<h3>Story highlights</h3><ul><li>The bill goes to the House.</li></ul>",
        "<p>Updated at 5:30 p.m. ET.</p>",
        "<p>By Pat Doe</p>",
        "<p>Senators leave the chamber. (Photo: Sam Roe)</p>",
        "<p><em>A version of this story appeared in our newsletter.</em></p>",
        "<div class=videoCaption>Senators spoke about the bill.</div>",
    ],
)
def test_opening_matter_goes(matter):
    assert read(f"<div class=story>{matter}{STORY}</div>").text == TEXT


@pytest.mark.parametrize(
    "matter",
    [
        "<p>Pat Doe is a reporter for the Gazette.</p>",
        "<p>Pat Doe can be reached at pat@gazette.example.</p>",
        "<p><em>Our <a href=/pod>podcast</a> has more.</em></p>",
        "<p>Related stories</p><p><a href=/x>Mayor opens bridge</a> A band played.</p>",
        "<p>Want more politics? Sign up for our newsletter here.</p><p>Copyright 2016 The Gazette.</p>",
        "<p>___</p><p>The text of the bill is online.</p>",
        "<div class=box><p>Readers keep us going.</p></div>",
        "<p>Pat Doe is host of a radio show about boats.</p>",
        "<p>Pat Doe, a former pilot, serves as director of the Harbor Institute.</p>",
        "<p>pat@gazette.example | @patdoe</p>",
        "<p>Correction: March 3, 2016</p><p>An earlier version of this article misnamed a boat.</p>",
        "<p>Update: Story updated with the count of votes.</p>",
        "<p>Watch the whole debate below.</p>",
        "<p><em>Harbor Watch comes out on every other Tuesday of the year.</em></p>",
    ],
)
def test_closing_matter_goes_and_a_credit_stays(matter):
    credit = "Sam Roe contributed to this report."
    assert read(f"<div class=story>{STORY}{matter}</div>").text == TEXT
    assert read(f"<div class=story>{STORY}<p>{credit}</p>{matter}</div>").text == f"{TEXT}\n{credit}"


@pytest.mark.parametrize(
    "ending",
    [
        "The House is expected to vote next week",
        "“Sign up here today,” the campaign’s email said.",
        "Pat Doe is a professor who said that the channel would silt up.",
        "<em>And the tide came in.</em>",
        "<em>I should add that my cousin keeps a boat in that harbor.</em>",
        "President Doe is the first host of such a meeting in a decade.",
        "Pat Doe is facing a former editor in the primary.",
        "An earlier version of the bill had left the harbor out.",
        "Yes: 51</p><p>No: 49",
    ],
)
def test_an_ending_that_resembles_closing_matter_stays(ending):
    plain = ending.replace("</p><p>", "\n").removeprefix("<em>").removesuffix("</em>")
    assert read(f"<div class=story>{STORY}<p>{ending}</p></div>").text == f"{TEXT}\n{plain}"


@pytest.mark.parametrize(
    ("below", "stays"), [("Harbor Watch is back on Tuesday.", False), ("It is done, she said.", True)]
)
def test_only_reporting_stays_below_a_credit(below, stays):
    text = read(f"<div class=story>{STORY}<p>Sam Roe contributed to this report.</p><p>{below}</p></div>").text
    assert text.split("\n")[3:] == ["Sam Roe contributed to this report.", *[below] * stays]


@pytest.mark.parametrize(
    ("declared", "top", "around"),
    [
        ("You will not believe this vote", f"<h1>{TITLE}</h1>", "<h1>The Gazette</h1><h1>Politics</h1>"),
        ("Senate Approves Har...", f"<h1>{TITLE}</h1>", "<h1><a href=/x>Mayor opens a new bridge</a></h1>"),
        (
            f"{TITLE} - Harbor Watch, a blog about ports",
            f"<h3>{TITLE}</h3>",
            "<h1>Harbor Watch, a blog about ports</h1>",
        ),
        (f"Opinion | {TITLE}", f"<h1><span>Opinion</span> {TITLE}</h1>", ""),
        (f"{TITLE} - The Gazette", "", ""),
    ],
)
def test_the_headline_is_the_one_that_a_reader_sees(declared, top, around):
    assert read(head=f'<meta property="og:title" content="{declared}">', top=top, around=around).title == TITLE


@pytest.mark.parametrize(
    "line",
    ["March 1, 2016", "Updated March 3, 2016 | Published 1 March 2016", "Mar. 2, 2016, 2:30 AM GMT"],
)
def test_the_day_can_stand_beside_the_headline(line):
    masthead = f"<header>Wednesday, March 9, 2016 <nav>{'<a href=/>Section</a> ' * 30}</nav></header>"
    assert read(top=f"<h1>{TITLE}</h1><p>{line}</p>", around=masthead).published_on == date(2016, 3, 1)


AUTHORS = '{"author": [{"name": "Pat Doe", "worksFor": {"name": "X"}}, {"name": "Sam Roe"}], broken'


@pytest.mark.parametrize(
    ("head", "line", "byline"),
    [
        (f'<script type="application/ld+json">{AUTHORS}</script>', "", "Pat Doe and Sam Roe"),
        ('<meta name=author content="Pat Doe"><meta name=author content="Sam Roe">', "", "Pat Doe and Sam Roe"),
        ('<meta name=author content="The Gazette">', "<p class=byline>By Pat Doe | March 1, 2016</p>", "Pat Doe"),
        ('<meta name=author content="The Gazette">', "", "The Gazette"),
        ("", "<p class=byline>By <a rel=author href=/pat>Pat Doe</a> in Boston</p>", "Pat Doe"),
        ('<meta property="article:author" content="https://gazette.example/pat">', "", None),
    ],
)
def test_bylines(head, line, byline):
    assert read(head=head, top=f"<h1>{TITLE}</h1>{line}").byline == byline


@pytest.mark.parametrize(
    ("line", "before", "after", "evidence"),
    [
        ("<p class=byline>By Pat Doe, Business Columnist</p>", "", "", "byline says Columnist"),
        ("", "<p>OPINION:</p>", "", "text is headed OPINION:"),
        ("", "", "<p>The views expressed in this piece are Pat Doe’s.</p>", "a note says views expressed in this"),
        ("<p class=byline>By Pat Doe</p>", "", "<p>A columnist objected.</p>", None),
    ],
)
def test_signs_of_opinion(line, before, after, evidence):
    article = read(f"<div class=story>{before}{STORY}{after}</div>", top=f"<h1>{TITLE}</h1>{line}")
    assert article.editorial_markup == evidence


LONG = [f"{MIDDLE} The Senate approves of harbor number {number}, and of its bill." for number in range(24)]
NOTICE = "".join(f"<p>Rule {number}: copies are for personal use. {OTHER}</p>" for number in range(4))


def paragraphs(lines):
    return "".join(f"<p>{line}</p>" for line in lines)


@pytest.mark.parametrize(
    "body",
    [
        "".join(f"<div><div class=article-body>{paragraphs(LONG[n : n + 6])}</div></div>" for n in range(0, 24, 6)),
        f"<div class=note>{NOTICE}</div><div class='story bottom-pad'>{paragraphs(LONG)}</div>",
        f"<form><div>{paragraphs(LONG)}</div></form>",
    ],
    ids=["in pieces", "under a notice", "in a form"],
)
def test_a_long_body_is_not_taken_for_a_part_of_it(body):
    assert read(body).text.split("\n") == LONG


@pytest.mark.parametrize(
    ("rest", "layout", "lines"),
    [(LONG, "general", LONG), ([f"{OTHER} It was day {n}." for n in range(24)], "fox_2012", [FIRST])],
    ids=["the article", "another story"],
)
def test_a_layout_that_gives_one_sentence_yields_only_to_text_on_the_same_subject(rest, layout, lines):
    html = f"<h1>{TITLE}</h1><header><p class=article-text>{FIRST}</header><div class=post>{paragraphs(rest)}</div>"
    article = extracted(html, "fox")
    assert (article.layout, article.text.split("\n")) == (layout, lines)


def test_trafilatura_is_imported_only_when_needed_and_says_nothing():
    script = """
import logging, sys
from support.invented_pages import extracted, page_in
logging.basicConfig()
extracted(page_in("fox_2012"))
assert "trafilatura" not in sys.modules
assert extracted("<div></div>", "gazette").defect == "no_text"
assert "trafilatura" in sys.modules
"""
    done = subprocess.run([sys.executable, "-c", script], cwd=Path(__file__).parents[1], capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")


def test_the_site_s_name_is_the_one_that_the_page_declares():
    assert read(head='<meta property="og:site_name" content="The Gazette">').site_name == "The Gazette"
    assert read().site_name is None
