from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from support.invented_pages import FIRST, LAST, OUTLETS, TEXT, TITLE, extracted, page_in
from triptych.config.errors import TriptychError
from triptych.config.settings import Settings
from triptych.config.study import StudySettings
from triptych.tasks.extraction.extract import extract
from triptych.tasks.sources.page import Page
from triptych.tasks.text.decoding import as_utf8

LAYOUTS = [(key, layout.name) for key, outlet in OUTLETS.items() for layout in outlet.markup.layouts]
DATED = '<meta property="article:published_time" content="2016-03-01T12:00:00-05:00">'
LONG_TEXT = [f"{FIRST} {LAST} This was the count on ballot number {n} of the long evening." for n in range(8)]
UNKNOWN_SITE = (
    f"<html><head><title>{TITLE} - The Gazette</title>{DATED}</head><body><nav><a href='/'>Home</a></nav>"
    f"<div class='post'><h1>{TITLE}</h1><p>{'</p><p>'.join(LONG_TEXT)}</p><p>Follow us on Twitter</p></div>"
    "</body></html>"
)


def fox_text(body):
    return extracted(f'<html><body><div class="article-text">{body}</div></body></html>').text


@pytest.mark.parametrize(("outlet", "layout"), LAYOUTS)
def test_each_layout_gives_the_article_and_nothing_else(outlet, layout):
    article = extracted(page_in(layout), outlet)
    assert (article.layout, article.title, article.published_on) == (layout, TITLE, date(2016, 3, 1))
    assert article.text == TEXT
    assert (article.defect, article.wire_agency, article.editorial_markup) == (None, None, None)


UPDATED = "2016-03-03T15:00:00Z"
NATION = '<meta property="og:url" content="http://nation.foxnews.com/2016/03/01/harbor-bill">'


@pytest.mark.parametrize(
    ("outlet", "markup"),
    [
        ("fox", f'{NATION}<meta name="dc.date" content="{UPDATED}"><p class=article-text>{FIRST}'),
        ("cbs", "<div class=byline><span class=time>March 1, 2016, 11:35 PM</span></div>"),
        ("cbs", '<p class=content__meta--timestamp><time datetime="2016-03-01T23:35:00-0500">March 1</time></p>'),
        ("cbs", f'{DATED}<p class=content__meta--timestamp><time datetime="{UPDATED}">Updated on: March 3</time></p>'),
        ("reuters", '<div class="ArticleHeader_date_x1Y2z">March 2, 2016 /  2:10 AM / a day ago</div>'),
    ],
)
def test_the_first_day_is_preferred_to_that_of_an_update(outlet, markup):
    declared = (
        "" if outlet == "fox" else f'<script type="application/ld+json">{{"datePublished": "{UPDATED}"}}</script>'
    )
    assert extracted(declared + markup, outlet).published_on == date(2016, 3, 1)


def test_the_section_comes_from_the_markup_and_then_the_address():
    assert extracted(page_in("nyt_2014"), "nyt", "/2016/03/02/world/bill.html").section == "us/politics"
    assert extracted(page_in("nyt_blog"), "nyt", "/2016/03/02/world/bill.html").section == "world"


@pytest.mark.parametrize("outlet", ["fox", "nyt", "hpo", "gazette"])
def test_a_plain_article_is_read_whole(outlet):
    html = f"{DATED}<nav>Home</nav><article><h1>{TITLE}</h1><p>{FIRST}</p><p>Click here for more.</p></article>"
    article = extracted(html, outlet)
    assert (article.layout, article.title, article.defect) == ("plain_article", TITLE, None)
    assert article.text == f"{FIRST}\nClick here for more."


@pytest.mark.parametrize("outlet", ["gazette", "nyt"])
def test_the_general_reader_reads_what_no_layout_fits(outlet):
    article = extracted(UNKNOWN_SITE, outlet)
    assert (article.layout, article.title, article.defect) == ("general", TITLE, None)
    assert article.text.split("\n") == LONG_TEXT


@pytest.mark.parametrize(
    ("body", "lines"),
    [
        ("<p>One.<br>Two.</p>Three.", ["One.", "Two.", "Three."]),
        ("<p>Un<b>broken</b>&nbsp;and\n  spaced&shy;.</p>", ["Unbroken and spaced."]),
        ("<p>Yes \x97 it\x92s law.</p>", ["Yes — it’s law."]),
        ("<p><strong>A REAL SUBHEADING</strong></p><p>One.</p>", ["A REAL SUBHEADING", "One."]),
        ("<p><a href='/x'>The bill failed.</a></p>", ["The bill failed."]),
        ("<p>One.</p><p>Related: <a href='/x'>The bill failed.</a></p>", ["One."]),
        ("<p>One.</p><p><a href='/x'>MAYOR OPENS BRIDG</a>E</p>", ["One."]),
        ("<p>One.</p><a href='/x'><h3>A card</h3><p>Its summary</p></a><p>Two.</p>", ["One.", "Two."]),
        ("<p>One.</p><h3>Read next</h3><ul><li><a href='/x'>Another story</a></li></ul>", ["One."]),
        ("<table><tr><td>Yes</td><td>51</td></tr></table>", ["Yes 51"]),
        ("<p>Like others on Twitter, she objected.</p>", ["Like others on Twitter, she objected."]),
        ("<p>“Click here to give,” the email said.</p>", ["“Click here to give,” the email said."]),
    ],
)
def test_paragraphs(body, lines):
    assert fox_text(body).split("\n") == lines


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16"])
@pytest.mark.parametrize("declared", ["utf-8", "iso-8859-1", "shift_jis", "nonsense"])
def test_the_declared_charset_does_not_matter(encoding, declared):
    html = page_in("fox_2012", head=f'<meta charset="{declared}">').encode(encoding)
    assert extracted(html, content_type=f"text/html; charset={declared}").text == TEXT


def test_a_stray_byte_does_not_garble_a_utf8_page():
    html = '<article><div class="article-body"><p>Peña’s café — closed.</p></div></article>'.encode() + b"<!-- \xe9 -->"
    assert extracted(html).text == "Peña’s café — closed."


@settings(derandomize=True)
@given(st.text())
def test_valid_utf8_is_never_read_as_anything_else(text):
    html = f"<p>{text}".encode()
    assert as_utf8(html) == html


def test_one_stray_byte_does_not_garble_a_utf8_article():
    assert extracted(page_in("fox_2012").encode() + b"<!-- \x92 -->").text == TEXT


PIECES = ["<p>", "</p>", "<div class=article-text>", "</div>", "<a href=x>", "</a>", "<table>", "<h2>", "<figure>"]
PIECES += ["<!--", "<script>", "<br>", "\x01", "\x03", "\u2028", "\x00", " ", "Words. ", "&#0;", "<title>"]


@settings(derandomize=True, deadline=None)
@given(st.lists(st.sampled_from([piece.encode() for piece in PIECES]) | st.binary(max_size=4), max_size=30))
def test_any_bytes_give_tidy_paragraphs_or_a_named_defect(pieces):
    article = extracted(b"".join(pieces))
    assert article.defect not in (None, "unreadable")
    assert all(line and line == " ".join(line.split()) for line in article.text.splitlines())


def outlets_with(tmp_path, markup):
    path = tmp_path / "outlets.toml"
    path.write_text(f'[fox]\n[nyt]\n[gazette]\ndomains = ["gazette.example"]\n{markup}')
    return StudySettings().changed_by(Settings(outlets=path)).outlets


def test_a_user_can_add_a_layout(tmp_path):
    *_, gazette = outlets_with(tmp_path, '[[gazette.markup.layouts]]\nname = "gazette_2016"\nbody = ".post"')
    article = extract(Page("https://gazette.example/harbor-bill", UNKNOWN_SITE.encode()), gazette)
    assert (article.layout, article.title, article.text.split("\n")) == ("gazette_2016", TITLE, LONG_TEXT)


@pytest.mark.parametrize(
    ("rule", "message"),
    [
        ('drop = "p[["', "not a CSS selector"),
        ('stop_at = ["("]', "regular expression"),
        ('date = [{ meta = "date", css = "time" }]', "exactly one"),
    ],
)
def test_a_faulty_rule_is_refused_when_the_file_is_read(tmp_path, rule, message):
    with pytest.raises(TriptychError, match=message):
        outlets_with(tmp_path, f"[gazette.markup]\n{rule}")
