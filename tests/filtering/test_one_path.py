"""An article gets the same day, text and verdicts whether it comes as a page or as a row. All wording is invented."""

import json
import random
from datetime import date
from html import escape

import pytest

from support.exports import read_file, stored_rows
from triptych.tasks.ingestion.incoming import OutletPage, ReadyArticle
from triptych.tasks.sources.page import Page

URL = "https://www.foxnews.com/politics/the-ferry-bill-passes"
BODY = [
    "The state senate passed the ferry bill on Tuesday, after a debate that ran for most of the night.",
    "Senator Ada Quill, who wrote it, expects the governor to sign it before the spring session opens.",
    "Island towns have asked for a second boat since a storm closed the causeway for nine days.",
    "The new service would cost 4 million dollars a year, and fares would cover about half of that.",
    "Fishermen fear that a deeper channel will disturb the oyster beds on which the harbour lives.",
    "A choir sang on the quay while the crew painted the old boat in the colours of the county.",
]
CHOICES = {
    "url": [
        URL,
        "https://www.foxnews.com/opinion/the-ferry-bill-passes",
        "https://www.foxnews.com/sports/the-ferry-race-is-on",
        "https://www.nytimes.com/aponline/2019/03/20/us/ferry-bill.html",
        "https://www.theguardian.com/us-news/the-ferry-bill-passes",
    ],
    "title": ["Ferry Bill Passes the Senate", "Opinion: The Ferry Bill Is a Mistake", "A Boat – And a Row About It"],
    "date": ["March 20, 2019 11:30 PM PST", "2019-03-21T02:10:00Z", "20 March 2019", "Updated Mar 20, 2019 9:05 PM ET"],
    "section": [None, "Politics", "Sports", "Opinion", "Sunday Review"],
    "byline": [None, "Pat Doe", "Opinion Editor", "The Editorial Board", "Pat Doe, Associated Press", "Reuters"],
    "above": [None, "Advertisement", "Updated at 4:39 p.m. ET", "WASHINGTON (AP) — It was close."],
    "within": [
        None,
        "Advertisement",
        "Related: Another Ferry Sinks",
        "Click here for the full bill.",
        "Pen\u0303a\xa0 left\x1b\xad early.",
    ],
    "below": [
        None,
        "Follow Pat Doe on Twitter @patdoe.",
        "The views expressed in this piece are the author’s.",
        "Copyright 2019 The Associated Press. All rights reserved.",
        "Sam Roe contributed to this report.",
    ],
}
SAME = ["article_id", "title", "published_on", "section", "text", "word_count", "wire_agency", "editorial_evidence"]
SAME += ["is_political", "political_evidence", "political_score"]


@pytest.fixture
def read(tmp_path):
    def read(*rows):
        whole = ({"url": URL, "title": "Ferry", "date": "2019-03-20", "text": "\n".join(BODY)} | row for row in rows)
        (tmp_path / "a.jsonl").write_text("\n".join(map(json.dumps, whole)))
        return read_file(tmp_path / "a.jsonl")

    return read


@pytest.fixture
def stored(read):
    return lambda **row: stored_rows(read(row))[0]


def page_of(row):
    names = {"date": "article:published_time", "section": "article:section", "byline": "author"}
    head = "".join(f'<meta name="{name}" content="{escape(row[key])}">' for key, name in names.items() if row[key])
    body = "".join(f"<p class=p-block>{escape(line)}</p>" for line in row["text"].split("\n"))
    html = f"<html><head>{head}</head><body><h1>{row['title']}</h1><div class='article-content'>"
    return Page(
        row["url"], f"{html}<div class='article-body content__article-body'>{body}</div></div></body></html>".encode()
    )


def test_a_page_and_a_row_give_the_same_article(read):
    rng = random.Random(20)
    for _ in range(150):
        row = {name: rng.choice(values) for name, values in CHOICES.items()}
        first, *others = rng.sample(BODY, 5)
        lines = [row.pop("above"), first, others[0], row.pop("within"), *others[1:], row.pop("below")]
        row["text"] = "\n".join(filter(None, lines))
        (article,) = read(row)
        from_row, from_page = stored_rows([article, OutletPage(page_of(row), article.outlet)])
        assert {name: from_row[name] for name in SAME} == {name: from_page[name] for name in SAME}, row


def test_a_time_in_another_zone_gives_the_outlets_day(stored):
    assert stored(date="March 20, 2019 11:30 PM PST")["published_on"] == date(2019, 3, 21)


def test_a_row_without_a_date_has_the_day_of_its_address(stored):
    assert stored(url="https://www.nytimes.com/2019/03/05/us/ferry.html", date="")["published_on"] == date(2019, 3, 5)


@pytest.mark.parametrize(
    "written",
    ["1899-12-30", "1900-01-01", "1970-01-01T00:00:00Z", "2161-12-01", "0016-12-01", "0001-01-01T00:00:00+05:00"],
)
def test_a_placeholder_or_a_day_to_come_is_no_day_of_publication(read, written):
    assert written in read({"date": written}, {})[0].problem


def test_a_placeholder_is_a_day_among_its_neighbours(read):
    assert read({"date": "1970-01-01"}, {"date": "1970-01-05"})[0].published_on == date(1970, 1, 1)


def test_an_outlets_rule_for_wire_addresses_holds_for_a_row():
    url = "https://abcnews.go.com/Politics/wireStory/ferry-bill-passes-4400001"
    (row,) = stored_rows([ReadyArticle(1, "id", "abc", url, "Ferry", date(2019, 3, 20), BODY[0])])
    assert row["wire_agency"] == "unnamed"


@pytest.mark.parametrize(
    ("fields", "is_editorial"),
    [
        ({"byline": "Opinion Editor"}, True),
        ({"source": "Fox News Opinion", "url": ""}, True),
        ({"source": "Fox News - Editorial"}, True),
        ({"source": "Opinion"}, True),
        ({"outlet": "fox", "source": "Fox Opinion"}, True),
        ({"desk": "Opinion"}, True),
        ({"section": "U.S.", "news_desk": "OpEd"}, True),
        ({"source": "Public Opinion"}, False),
        ({"section": "U.S.", "news_desk": "National"}, False),
        ({"byline": "Pat Doe, a former member of the editorial board"}, False),
    ],
)
def test_a_source_a_desk_or_a_byline_can_show_opinion(stored, fields, is_editorial):
    assert bool(stored(**fields)["editorial_evidence"]) == is_editorial


@pytest.mark.parametrize(
    ("title", "expected"),
    [
        ("Ferry Bill Passes - The New York Times", "Ferry Bill Passes"),
        ("Ferry Bill Passes | NYTimes.com", "Ferry Bill Passes"),
        ("Ferry Bill Passes - At Last", None),
        ("A Senator Sues The New York Times", None),
        ("Ferry Bill Passes - Fox News", None),
        ("Who Leaked It - The Times", None),
    ],
)
def test_a_title_loses_only_its_own_outlets_name(stored, title, expected):
    assert stored(url="https://www.nytimes.com/2019/03/20/us/ferry.html", title=title)["title"] == (expected or title)


def test_a_row_loses_what_its_outlets_rules_drop_unless_it_is_exact(stored):
    text = "\n".join([BODY[0], "GET THE FOX NEWS APP", BODY[1]])
    assert stored(text=text)["text"] == "\n".join(BODY[:2])
    (row,) = stored_rows([ReadyArticle(1, "id", "fox", URL, "A | Fox News", date(2019, 3, 20), text, is_exact=True)])
    assert (row["title"], row["text"]) == ("A | Fox News", text)


@pytest.mark.parametrize(
    "lines",
    [
        ["A lead without a full stop", *BODY, "and an end without one"],
        ["Updated rules come in 2020.", *BODY, "For more than a decade, the bill had stalled."],
        ["By Monday Quill had changed her mind.", *BODY, "The report was published on Friday."],
        ["This story is about a boat.", *BODY, "“Find more boats,” she said."],
        ["Published in 2018, the study changed minds.", *BODY, "Like the governor, she prefers Twitter."],
        ["The law lets islanders", "sign up for cheap fares and", "click to pay, as they", "wished.", "so it goes."],
        ["Sign up for the ferry by Friday."],
        ["The Senate voted.", "The House followed.<br>", "It is law."],
    ],
)
def test_the_authors_own_words_stay(stored, lines):
    assert stored(text="\n".join(lines))["text"] == "\n".join(lines).replace("<br>", "")


@pytest.mark.parametrize(
    "text",
    [
        "It was hacked.\nA <script> tag was on the <b>fares</b> page.\nPolice came.",
        "It read:\nFrom: Ann Lee <ann@example.com>\nIt was in <b>print</b> by Monday.",
        "If a<b and c>d, <b>nobody</b> pays.\nSee the Q&notes <!-- or not.\nThe <title> tag was empty.",
        "One.</div>\nTwo <name withheld> <b>left</b>.\nThree.",
    ],
)
def test_a_stray_tag_takes_no_word_and_no_paragraph(stored, text):
    assert stored(text=text)["text"] == text.replace("<b>", "").replace("</b>", "").replace("</div>", "")
