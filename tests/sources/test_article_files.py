import csv
import gzip
import io
import json
from dataclasses import replace
from datetime import UTC, date, datetime

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from support.exports import OUTLETS, read_file, stored_rows, warnings_about, workbook
from triptych.config.errors import TriptychError
from triptych.tasks.addresses.address import article_id
from triptych.tasks.export.formats import write_csv
from triptych.tasks.ingestion.incoming import ReadyArticle
from triptych.tasks.sources.article_files import files
from triptych.tasks.sources.article_files.articles import UnusableRow
from triptych.tasks.sources.article_files.publications import Publications
from triptych.tasks.text import decoding
from triptych.tasks.text.decoding import decoded_lines

ROW = {
    "url": "https://www.foxnews.com/politics/a",
    "title": "Peña’s “bill”, again; 2",
    "date": "2019-03-02",
    "text": 'One, "two".\nThree.',
}
ARTICLE = ReadyArticle(
    0, article_id("foxnews.com/politics/a"), "fox", ROW["url"], ROW["title"], date(2019, 3, 2), ROW["text"]
)


def as_csv(rows, delimiter=",", header=tuple(ROW)):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows([header, *(row.values() for row in rows)])
    return text.getvalue()


@pytest.fixture
def read(tmp_path):
    def read(name, content, **options):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return read_file(tmp_path / name, **options)

    return read


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", as_csv([ROW])),
        ("a.CSV", as_csv([ROW], ";", [" URL", "Title ", "DATE", "Text"])),
        ("a.csv", "My articles\n\n" + as_csv([ROW]) + ",,,\n\n"),
        ("a.csv", as_csv([ROW]).encode("utf-8-sig")),
        ("a.csv", as_csv([ROW]).encode("cp1252")),
        ("a.csv", as_csv([ROW]).replace("\r\n", "\r").encode("mac_roman")),
        ("a.xlsx", workbook([list(ROW), [*(ROW | {"date": 42064}).values()]], epoch=datetime(1904, 1, 1))),
        ("a.txt", as_csv([ROW], "\t").encode("utf-16")),
        ("a.jsonl", f"\n{json.dumps(ROW)}\r\n\n"),
        ("a.jsonl.gz", gzip.compress(json.dumps(ROW).encode(), mtime=0)),
        ("a.json", json.dumps([ROW], indent=2)),
        ("a.json", json.dumps(ROW, indent=2)),
        ("a.json", json.dumps({"articles": [ROW]}, indent=2)),
        ("a.json", json.dumps({"status": "ok", "response": {"docs": [ROW]}})),
        ("a.csv", as_csv([ROW], header=["webUrl", "Headline:", "Pub. Date", "bodyText"])),
        ("a.json", json.dumps(ROW | {"text": None, "maintext": ROW["text"]}, indent=2)),
        ("a.xlsx", workbook([list(ROW), list(ROW.values())])),
        ("a.XLSX", workbook([["Notes"]], [["Mine"], [], list(ROW), [*(ROW | {"date": date(2019, 3, 2)}).values()]])),
        ("a.csv", as_csv([ROW], header=["Link", "Headline", "Published", "Body"])),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 12 else "",
)
def test_a_file_as_people_save_it_reads_like_a_clean_one(read, name, content):
    assert [replace(article, line=0) for article in read(name, content)] == [ARTICLE]


def test_macroman_that_its_line_endings_do_not_show_is_refused(read):
    with pytest.raises(TriptychError, match=r"MacRoman.*Save it as UTF-8"):
        read("a.csv", as_csv([ROW]).encode("mac_roman"))


def test_a_line_in_another_encoding_leaves_the_others_as_they_are(read):
    content = as_csv([ROW | {"title": "渡船法案" * 5}]).encode() + as_csv([ROW]).encode("cp1252")
    assert [each.title for each in read("a.csv", content)] == ["渡船法案" * 5, ROW["title"]]


@settings(derandomize=True)
@given(st.text(st.characters(codec="utf-8", exclude_characters="\ufeff") | st.sampled_from("\r\n")), st.integers(2, 9))
def test_unicode_comes_back_as_written_wherever_the_blocks_end(text, size):
    lines = [line.removesuffix("\n") + "\n" for line in io.StringIO(text, newline=None)]
    for content in (text.encode(), text.encode("utf-16")):
        assert list(decoded_lines("a", (content[n : n + size] for n in range(0, len(content), size)))) == lines


@pytest.mark.parametrize("suffix", ["csv", "jsonl", "json", "txt", "parquet", "xlsx", "html", "docx"])
def test_a_gzip_of_one_huge_line_is_refused(read, monkeypatch, suffix):
    monkeypatch.setattr(files, "_ALWAYS_UNPACKED_BYTES", 10**6)
    with pytest.raises(TriptychError, match="would unpack to over 500 times"):
        read(f"a.{suffix}.gz", gzip.compress(b"a" * 10**6) * 100)


def test_a_line_past_the_limit_is_refused(read, monkeypatch):
    monkeypatch.setattr(decoding, "MOST_LINE_MEGABYTES", 1)
    with pytest.raises(TriptychError, match="a line of over 1 MB"):
        read("a.jsonl", "a" * 2 * 10**6)


NESTED = {
    "webUrl": ROW["url"],
    "webTitle": "A bill | A. Writer",
    "webPublicationDate": ROW["date"],
    "image": {"url": "https://example.com/a.jpg"},
    "fields": {"headline": ROW["title"], "bodyText": "One line.", "body": '<p>One, "two".</p><p>Three.</p>'},
}


@pytest.mark.parametrize(
    ("content", "columns"),
    [
        (json.dumps({"response": {"results": [NESTED]}}), None),
        (json.dumps([{"response": {"results": [NESTED]}}]), None),
        (json.dumps({"response": {"content": NESTED}}, indent=1) * 2, None),
        (json.dumps(ROW | {"title": {"rendered": ROW["title"]}}), None),
        (json.dumps(ROW | {"text": "No.", "my": {"Story": ROW["text"]}}), {"text": "my.story"}),
        (json.dumps(ROW | {"parts": [{"p": each} for each in ROW["text"].split("\n")]}), {"text": "parts.p"}),
    ],
    ids=["reply", "replies", "appended replies", "wrapped value", "path", "path through a list"],
)
def test_nested_fields_are_found(read, content, columns):
    rows = read("a.json", content, columns=columns)
    assert {(each.url, each.title, each.text) for each in rows} == {(ROW["url"], ROW["title"], ROW["text"])}


def test_nested_columns_of_parquet_are_found(tmp_path):
    pq.write_table(pa.Table.from_pylist([NESTED]), tmp_path / "a.parquet")
    assert [(each.title, each.text) for each in read_file(tmp_path / "a.parquet")] == [(ROW["title"], ROW["text"])]


def test_an_apis_reply_without_texts_is_told_what_it_lacks(read):
    item = {"web_url": ROW["url"], "headline": {"main": "A"}, "pub_date": ROW["date"], "lead_paragraph": "One."}
    (row,) = read("a.json", json.dumps({"response": {"docs": [item]}}))
    assert "an address without text" in row.problem


def test_every_sheet_is_read_or_named(tmp_path, read):
    whole = [list(ROW), list(ROW.values())]
    book = workbook(whole, [], [["url", "title", "When?", "text"]], [*whole, [ROW["url"], "B", "soon", "Text."]])
    first, second, faulty = read("a.xlsx", book)
    assert (first.title, second.title, faulty.place) == (ROW["title"], ROW["title"], "sheet Sheet3, row 3")
    (warning,) = warnings_about(tmp_path / "a.xlsx")
    assert "sheet Sheet2 has no column named date" in warning


def test_parquet_timestamps_give_the_day_at_the_outlet(tmp_path):
    pq.write_table(pa.Table.from_pylist([ROW | {"date": datetime(2019, 3, 3, 2, tzinfo=UTC)}]), tmp_path / "a.parquet")
    assert read_file(tmp_path / "a.parquet") == [replace(ARTICLE, line=1)]


@pytest.mark.parametrize(
    "spelling",
    [
        "2 March 2019",
        "Mar 2, 2019",
        "2019/03/02",
        "20190302",
        "43526",
        "2019-03-03T02:00:00Z",
        "March 2, 2019 10:30 PM EST",
        "Sat Mar 02 2019 02:30:00 GMT-0500 (Eastern Standard Time)",
        "2019-03-03 07:00 UTC+5",
        "March 2, 2019 Saturday, Late Edition - Final",
        "02-Mar-19",
        "2. März 2019",
        "samedi 2 mars 2019",
        "2 de marzo de 2019",
        "1551538800",
        "1551538800000",
        "2019-03-02T00:00:00Z",
        "1551484800000",
    ],
)
def test_dates_are_read_however_they_are_spelled(read, spelling):
    assert read("a.csv", as_csv([ROW | {"date": spelling}]))[0].published_on == date(2019, 3, 2)


@pytest.mark.parametrize(("other", "day"), [("25/03/2019", date(2019, 3, 2)), ("3/25/2019", date(2019, 2, 3))])
def test_other_rows_settle_whether_the_day_comes_first(read, other, day):
    assert read("a.csv", as_csv([ROW | {"date": "02/03/2019"}, ROW | {"date": other}]))[0].published_on == day


def test_an_ambiguous_date_is_never_guessed(read):
    content = as_csv([ROW | {"date": "02/03/2019"}])
    with pytest.raises(TriptychError, match=r"line 2: the date 02/03/2019 .* --day-first"):
        read("a.csv", content)
    assert read("a.csv", content, order="day-first")[0].published_on == date(2019, 3, 2)


@pytest.mark.parametrize(
    ("change", "problem"),
    [
        ({"text": " "}, "no text"),
        ({"date": "2019"}, "not a whole date"),
        ({"date": "March 2019"}, "not a whole date"),
        ({"url": "https://notfoxnews.com/a"}, "none of the study's outlets"),
        ({"extra": "cell"}, "more cells than the header"),
    ],
)
def test_an_unusable_row_is_named_by_the_line_on_which_it_starts(read, change, problem):
    _, row = read("a.csv", as_csv([ROW, ROW | change]))
    assert isinstance(row, UnusableRow)
    assert row.line == 4
    assert problem in row.problem


def test_a_quote_left_open_does_not_swallow_later_rows_unnoticed(read):
    (row,) = read("a.csv", f'url,title,date,text\n{ROW["url"]},A,2019-03-02,"Open\n{ROW["url"]},B,2019-03-02,Shut\n')
    assert (row.line, row.problem[:32]) == (2, "it is not valid CSV up to line 3")


def test_an_article_with_a_blank_title_is_still_an_article(read):
    assert read("a.jsonl", json.dumps(ROW | {"title": None})) == [replace(ARTICLE, line=1, title="")]


@pytest.mark.parametrize("title", ["=1+1", "'=1+1", "'Quoted' words", "-30-"])
def test_a_headline_that_an_export_kept_from_a_spreadsheet_comes_back_as_it_was(read, title):
    exported = io.StringIO()
    write_csv(list(ROW), [list((ROW | {"title": title}).values())], exported)
    assert read("a.csv", exported.getvalue())[0].title == title


def test_the_outlet_column_places_a_copy_from_another_address(read):
    row = ROW | {"url": "https://library.example/1", "outlet": "The New York Times"}
    assert read("a.jsonl", json.dumps(row))[0].outlet == "nyt"


def test_a_missing_column_is_named(read):
    with pytest.raises(TriptychError, match="no column named text"):
        read("a.csv", as_csv([ROW], header=["url", "title", "date", "words"]))


def test_a_midnight_among_real_times_is_a_time(read):
    times = ["2019-03-03T00:00:00Z", "2019-03-03T15:10:00Z", "2019-03-03T16:20:00Z"]
    assert [each.published_on.day for each in read("a.csv", as_csv([ROW | {"date": t} for t in times]))] == [2, 3, 3]


def test_a_short_year_is_never_placed_by_guess(read):
    content = as_csv([ROW | {"date": "19-03-02"}])
    with pytest.raises(TriptychError, match="--day-first or --year-first"):
        read("a.csv", content)
    assert read("a.csv", content, order="year-first")[0].published_on == date(2019, 3, 2)
    assert read("a.csv", as_csv([ROW | {"date": "12/25/98"}]))[0].published_on == date(1998, 12, 25)


@pytest.mark.parametrize(
    "text",
    [
        "<div><p>It&#8217;s <b>late</b> &amp;\n dark.</p><script>x</script><p>Peña left.</p></div>",
        "It&rsquo;s late &amp; dark.<br>Peña left.",
        "&lt;p&gt;It’s late &amp; dark.&lt;/p&gt;&lt;p&gt;Peña left.&lt;/p&gt;",
        "['It’s late & dark.', 'Peña left.']",
        'c("It’s late & dark.", "Peña left.")',
        "It’s late & dark.\nPeña left.".encode().decode("cp1252"),
    ],
)
def test_markup_printed_lists_and_mojibake_become_plain_paragraphs(read, text):
    assert read("a.csv", as_csv([ROW | {"text": text}]))[0].text == "It’s late & dark.\nPeña left."


@pytest.mark.parametrize("text", ["If a < b and c > d, AT&T wins.", '["Sic"] was added.', "She wrote <name withheld>."])
def test_plain_text_is_left_as_it_is(read, text):
    assert read("a.csv", as_csv([ROW | {"text": text}]))[0].text == text


def test_a_missing_value_is_not_a_word(read):
    (article,) = read("a.jsonl", json.dumps(ROW | {"title": float("nan"), "section": "NA", "score": float("nan")}))
    assert (article.title, article.section, article.extra) == ("", None, {})
    assert "no text" in read("a.csv", as_csv([ROW | {"text": "NaN"}]))[0].problem


def test_a_quote_in_a_tab_separated_file_can_be_a_character(read):
    titles = ['"No deal," says the Senate', '"Unclosed', "Plain"]
    lines = ["url\ttitle\tdate\ttext", *(f"{ROW['url']}\t{title}\t2019-03-02\tText." for title in titles)]
    assert [(each.line, each.title) for each in read("a.tsv", "\n".join(lines))] == list(enumerate(titles, 2))


def test_a_byline_and_other_columns_are_kept(read):
    (article,) = read("a.jsonl", json.dumps(ROW | {"authors": ["A. Writer", "B. Writer"], "Topic": "ferries"}))
    assert (article.byline, article.extra) == ("A. Writer, B. Writer", {"topic": "ferries"})


@pytest.mark.parametrize("name", ["a.csv", "a.jsonl", "a.xlsx"])
def test_the_users_own_heading_wins_and_the_column_that_it_displaces_is_kept(read, name):
    row = ROW | {"date": "2020-01-01", "Went live": ROW["date"]}
    content = {
        "a.csv": as_csv([row], header=row),
        "a.jsonl": json.dumps(row),
        "a.xlsx": workbook([list(row), list(row.values())]),
    }[name]
    (article,) = read(name, content, columns={"date": "went_live"})
    assert (article.published_on, article.extra) == (date(2019, 3, 2), {"other_date": "2020-01-01"})


def test_a_heading_that_is_named_wrongly_is_not_replaced_by_another(read):
    with pytest.raises(TriptychError, match=r"no column named Wnet\. Its columns are url, title"):
        read("a.csv", as_csv([ROW]), columns={"date": "Wnet"})
    assert "no field named Wnet" in read("a.jsonl", json.dumps(ROW), columns={"date": "Wnet"})[0].problem
    with pytest.raises(TriptychError, match="Give one of url, title"):
        read("a.csv", as_csv([ROW]), columns={"Story": "text"})


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", "id,media_name,publish_date,title,url\n1,foxnews.com,2019-03-02,A,https://foxnews.com/a\n"),
        ("a.txt", "https://www.foxnews.com/a\nhttps://www.foxnews.com/b\n"),
        ("a.export.CSV", "1\t20190302\tOhio, US\t20190302101500\thttps://foxnews.com/a\n"),
        ("a.csv", "SQLDATE,SOURCEURL\n20190302,https://foxnews.com/a\n"),
        ("a.xlsx", workbook([["Link"], [ROW["url"]]])),
    ],
)
def test_a_list_of_addresses_is_told_what_it_lacks(read, name, content):
    with pytest.raises(TriptychError, match=r"list of addresses without text.*triptych run --urls"):
        read(name, content)


@pytest.mark.parametrize(
    "above",
    [
        "6 years ago\n",
        "7 years ago\nUpdated at 8:18 p.m. ET on 7/16\n",
        "Last Updated Nov 30, 2016 6:31 PM EST\n",
        "ADVERTISEMENT\nSupported by\nContinue reading the main story\n",
        "Published 3 hours ago\n4 min read\n",
        "6 years ago ",
    ],
)
def test_what_stood_above_the_article_on_its_page_goes(read, above):
    text = "Washington (CNN) - The ferry bill passed.\n6 years ago"
    assert read("a.csv", as_csv([ROW | {"text": above + text}]))[0].text == text


@pytest.mark.parametrize(
    "opening", ["6 years ago Congress acted.", "Updated rules come in 2020.", "Close to midnight."]
)
def test_a_sentence_that_starts_like_a_page_label_stays(read, opening):
    assert read("a.csv", as_csv([ROW | {"text": f"{opening}\nMore."}]))[0].text == f"{opening}\nMore."


def test_a_crawl_of_fundus_gives_its_publishers_and_sections(read):
    body = {"summary": ["Short."], "sections": [{"headline": [], "paragraphs": ["One."]}]}
    body["sections"].append({"headline": ["Later"], "paragraphs": ["Two."]})
    saved = {"title": "A", "authors": ["B. Writer"], "publishing_date": "2019-03-03 02:00:00+00:00", "body": body}
    fox, other = read("crawl.json", json.dumps({"FoxNews": [saved], "Der Bote": [saved]}, indent=4))
    assert (fox.outlet, fox.published_on, fox.byline) == ("fox", date(2019, 3, 2), "B. Writer")
    assert (fox.text, fox.extra, other.publication) == ("One.\nLater\nTwo.", {"summary": "Short."}, "Der Bote")


@pytest.mark.parametrize(
    ("key", "names"),
    [
        (
            "nyt",
            "The New York Times |NEW YORK TIMES|New York Times, The|New York Times (Online); New York|NYTimes.com Feed"
            "|New York Times, Late Edition (East Coast); New York, N.Y.|The New York Times Blogs (The Caucus)"
            "|The New York Times - International Edition|International New York Times|Newstex Blogs New York Times"
            "|New York Times (1923-Current file)|New York Times Magazine|www.nytimes.com|thecaucus.blogs.nytimes.com",
        ),
        (
            "wapo",
            "Washington Post.com|Washingtonpost.com|Washington Post – Blogs|Washington Post Blogs The Fix"
            "|The Washington Post (pre-1997 Fulltext); Washington, D.C.|Washington Post, The (DC)",
        ),
        ("guardian", "The Guardian (London)|Guardian.com|The Guardian (Online); London (UK)|The Guardian (1959-2003)"),
        (
            None,
            "Los Angeles Times|The Times|The Times (London)|Times, The|The Washington Times|Washington Times-Herald"
            "|New York Post|The York Times|The Guardian (Charlottetown)|The Guardian; Lagos|New York Times Abstracts|",
        ),
    ],
)
def test_a_publication_finds_its_own_outlet_and_no_other(key, names):
    publications = Publications(OUTLETS)
    found = {name: getattr(publications.outlet_named(name), "key", None) for name in names.split("|")}
    assert found == dict.fromkeys(found, key)


def test_the_opening_that_newsapi_gives_is_known_as_truncated(tmp_path):
    texts = ("The senate voted on Tuesday to… [+4321 chars]", "It wrote [+12 chars] in the log, and voted.")
    rows = [
        {"url": f"{ROW['url']}{len(text)}", "title": "A", "publishedAt": ROW["date"], "content": text} for text in texts
    ]
    (file := tmp_path / "everything.json").write_text(json.dumps({"status": "ok", "articles": rows}))
    assert [row["defect"] for row in stored_rows(read_file(file))] == ["truncated", None]
