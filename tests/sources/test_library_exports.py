"""Every document here is invented."""

import random
from datetime import date

import pytest

from support import exports
from support.exports import WRITERS, Document, docx, plain, read_file, rtf, stored_rows
from support.news import story
from triptych.config.errors import TriptychError

TEXT = (
    "WASHINGTON — Señor Peña’s ferry bill passed the Senate on Tuesday, after a debate that ran for most of two days.\n"
    "SMITH: It is a fine bill, and the islands have waited a long time for it.\n"
    "Subject: that was the word that she used.\n"
    "The House votes next week."
)
FERRY = Document("July 4, 1976, and 20 Other Days of the Ferry", date(2019, 3, 26), TEXT)
ONLINE = FERRY.but(title="Ferry Bill Passes", day=date(2019, 3, 5), text="It passed.\nAll cheered.", is_print=False)
URL = "https://www.nytimes.com/2019/03/19/us/politics/the-long-awaited-ferry-bill-passes-the-senate-after-two-days.html"


@pytest.fixture
def read(tmp_path):
    def read(name, content):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return read_file(tmp_path / name)

    return read


def essentials(rows):
    return [(each.outlet, each.title, each.published_on, each.text) for each in rows]


def expected(*documents):
    return [("nyt", each.title, each.day, each.text) for each in documents]


@pytest.mark.parametrize("name", WRITERS)
def test_each_format_gives_its_articles_without_cover_captions_or_classification(read, name):
    rows = read(name, WRITERS[name]([FERRY, ONLINE]))
    assert essentials(rows) == expected(FERRY, ONLINE)
    assert [(each.medium, each.url, each.section, each.byline) for each in rows] == [
        (medium, "", "National Desk", "Ada Writer") for medium in ("print", "online")
    ]
    assert not any(row["editorial_evidence"] for row in stored_rows(rows))
    assert essentials(read("no-suffix", WRITERS[name]([ONLINE]))) == expected(ONLINE)


@pytest.mark.parametrize("name", ["nexis.DOCX", "lexisnexis.TXT", "lexisnexis.html", "proquest.txt", "proquest.html"])
def test_a_printed_article_takes_the_day_in_its_own_address_and_no_other(read, name):
    links = [URL, URL.replace("2019/03", "2018/03"), URL.replace("nytimes", "foxnews"), "http://www.nytimes.com"]
    rows = read(name, WRITERS[name]([FERRY.but(url=url) for url in links]))
    assert [(each.url, each.published_on.day) for each in rows] == [(URL, 19), (links[1], 26), ("", 26), ("", 26)]
    assert {(each.outlet, each.text, each.extra["printed_date"]) for each in rows} == {("nyt", TEXT, "2019-03-26")}


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("nexis", {"End of Document": "Ende des Dokuments", "March 26, 2019 Tuesday": "Dienstag 26. März 2019"}),
        ("nexis", {"End of Document": "Slut på dokumentet", "Body": "Brödtext", "Classification": "Indelning"}),
        ("nexis", {"Body": "Corps", "Graphic": "Graphique", "March 26, 2019 Tuesday": "26 maart 2019 dinsdag"}),
        ("lexisnexis", {"6 of 99999 DOCUMENTS": "Dokument 6 von 9", "LENGTH": "LÄNGE", "GRAPHIC": "GRAFIK"}),
        ("lexisnexis", {"March 26, 2019 Tuesday": "mardi 26 mars 2019", "LANGUAGE": "LANGUE", "SECTION": "RUBRIQUE"}),
        ("proquest", {"Full text": "Volltext", "Publication title": "Titel der Publikation", "Subject: F": "Thema: F"}),
        ("proquest", {"Full text:": "Texte intégral :", "Publication date": "Une date", "Publication title": "Revue"}),
        ("factiva", {"1,240 words": "1.240 Wörter", "26 March": "26 März", "Document ": "Dokument "}),
        ("factiva", {"1,240 words": "1240 語", "26 March 2019": "2019 年 3 月 26 日", "Document ": "文書 "}),
        ("factiva", {"words": "palabras", "26 March 2019": "26 de marzo de 2019", "Document ": "Documento "}),
    ],
)
def test_the_language_of_the_interface_changes_nothing(read, name, words):
    text = "\n".join(getattr(exports, f"{name}_lines")([FERRY, ONLINE]))
    for english, other in words.items():
        assert english in text
        text = text.replace(english, other)
    assert essentials(read("export.txt", text)) == expected(FERRY, ONLINE)


@pytest.mark.parametrize("name", WRITERS)
@pytest.mark.parametrize(
    "text",
    [
        f"Correction Appended{TEXT}\nThis article has been revised to reflect the following correction: A slip.",
        f"{TEXT}\nCorrection: March 28, 2019, Thursday\nAn article on Tuesday misnamed a boat.",
        f"PUBLISHED CORRECTIONS: An article misnamed a boat.\n{TEXT}",
    ],
    ids=["appended", "dated", "above"],
)
def test_corrections_stay_out_of_the_title_and_the_text(read, name, text):
    corrected = FERRY.but(title=f"{FERRY.title}; Correction Appended", text=text)
    assert essentials(read(name, WRITERS[name]([corrected]))) == expected(FERRY)


@pytest.mark.parametrize("name", WRITERS)
def test_prose_after_something_like_a_closing_heading_stays(read, name):
    long = FERRY.but(text=f"{TEXT}\n{TEXT}\nRelated Coverage\nImage\n{'It sails at dawn. ' * 10}The end.")
    assert essentials(read(name, WRITERS[name]([long]))) == expected(long)


@pytest.mark.parametrize("name", WRITERS)
def test_an_update_is_part_of_the_text_and_a_video_or_a_rule_is_not(read, name):
    update = "UPDATE: March 27, 2019: The bill was signed at the quay."
    whole = FERRY.but(text=f"{update}\n{TEXT}\n{update}\nIt is law.")
    marked = whole.but(text=whole.text.replace("\nIt is law", "\n_____\n[Video: The ferry. Watch it. ]\nIt is law"))
    assert essentials(read(name, WRITERS[name]([marked]))) == expected(whole)


@pytest.mark.parametrize("name", WRITERS)
@pytest.mark.parametrize(
    "text",
    [
        f"ABSTRACT\nThe islands get a boat\nFULL TEXT\n{TEXT}",
        f"ABSTRACT The islands get a boat FULL TEXT {TEXT}",
        f"{TEXT}\nada@example.com",
        f"{TEXT}\nada@example.com\nMore island news coverage:\n- A pier reopens\n- Fares go up.\n- All the headlines",
        f"{TEXT}\nMore from Outlook:\nFive myths about ferries\nRead more:\nWhy boats float",
        TEXT.replace("\nThe House", "\nRelated: A pier reopens\nThe House"),
    ],
    ids=["abstract", "joined abstract", "address", "links", "two lists", "link within"],
)
def test_an_abstract_an_address_and_links_stay_out_of_the_text(read, name, text):
    assert essentials(read(name, WRITERS[name]([FERRY.but(text=text)]))) == expected(FERRY)


def test_sentences_below_a_heading_like_that_of_links_stay(read):
    poll = FERRY.but(text=f"{TEXT}\nMore from the poll:\n- Most islanders want it.\n- Few would pay.")
    assert essentials(read("a.docx", WRITERS["nexis.DOCX"]([poll]))) == expected(poll)


@pytest.mark.parametrize(
    "above",
    [
        "Copyright 2019 The Publisher\nAll Rights Reserved\nThe New York Times",
        "Copyright 2019 The Publisher, a division of\nAnother, Inc. All rights reserved.\n\nThe New York Times",
        "Copyright 2019 The New York Times Company",
    ],
)
def test_the_older_layout_of_lexisnexis_has_the_copyright_on_top(read, above):
    header = "March 5, 2019\n\nSECTION: News\n\nLENGTH: 4 words\n\nHEADLINE: Ferry Bill Passes\n\nPLACE: The quay"
    text = "It passed, though the islands had waited for years.\nIt sails.\nAll cheered."
    rows = read("a.txt", f"1 of 1 DOCUMENT\n\n{above}\n\n{header}\n\nBODY:\n{text}\n\nLOAD-DATE: May 1, 2019")
    assert essentials(rows) == expected(ONLINE.but(text=text))


@pytest.mark.parametrize("dated", ["", "CORRECTION-DATE: March 28, 2019\n\n"])
def test_a_correction_of_several_paragraphs_goes_whole(read, dated):
    correction = f"CORRECTION: A boat was misnamed.\n\nSo was a pier.\n\n{dated}LANGUAGE"
    export = "\n".join(exports.lexisnexis_lines([FERRY])).replace("GRAPHIC: A ferry at\n\nthe quay\n\n", "")
    assert essentials(read("a.txt", export.replace("LANGUAGE", correction))) == expected(FERRY)


@pytest.mark.parametrize("name", ["nexis", "lexisnexis"])
def test_a_document_without_its_date_takes_a_load_date_of_the_same_year(tmp_path, read, name):
    export = "\n".join(getattr(exports, f"{name}_lines")([FERRY.but(title="Ferry - Correction Appended"), ONLINE]))
    export = export.replace("March 26, 2019 Tuesday", " Correction Appended")
    assert "no whole date" in read("a.txt", export)[0].problem
    rows = read("a.txt", export.replace("January 9, 2021", "April 2, 2019"))
    assert essentials(rows) == expected(FERRY.but(title="Ferry", day=date(2019, 4, 2)), ONLINE)
    (warning,) = exports.warnings_about(tmp_path / "a.txt")
    assert "document 1 has no date, so it takes its Load-Date, 2019-04-02" in warning


@pytest.mark.parametrize(
    "change",
    [
        {"kind": "Op-Ed"},
        {"kind": "Opinions, Editorial"},
        {"byline": "THE EDITORIAL BOARD"},
        {"section": "Sunday Review Desk"},
        {"text": f"To the Editor:\n{TEXT}"},
    ],
    ids=str,
)
@pytest.mark.parametrize("name", ["nexis.DOCX", "lexisnexis.TXT", "proquest.txt"])
def test_opinion_shows_in_the_type_the_credit_or_the_desk(read, name, change):
    assert stored_rows(read(name, WRITERS[name]([FERRY.but(**change)])))[0]["editorial_evidence"]


def test_factivas_view_with_indexing_is_read_by_its_tags(read):
    fields = {"HD": "Ferry Bill Passes", "WC": "4 words", "PD": "5 March 2019", "SN": "NYTimes.com Feed"}
    fields |= {"LP": '<p class="articleParagraph">It passed.</p>', "TD": "<p>All cheered.</p>"}
    fields |= {"NS": "nedi : Editorials | gpol : Politics", "AN": "Document NYTFEED020190305ef3500001"}
    rows = "".join(
        f'<tr><td class="index"><b>{tag}</b>&nbsp;</td><td>{value}</td></tr>' for tag, value in fields.items()
    )
    rows = read("a.html", f'<html><div class="article enArticle"><table>{rows}</table></div></html>')
    assert essentials(rows) == expected(ONLINE)
    assert stored_rows(rows)[0]["editorial_evidence"] == "document type is Editorials"


def test_a_record_of_tdm_studio(read):
    xml = (
        "<RECORD><GOID>1</GOID><Obj><TitleAtt><Title>Ferry Bill Passes</Title></TitleAtt><NumericDate>2019-03-05"
        "</NumericDate></Obj><DFS><PubFrosting><Title>New York Times</Title></PubFrosting></DFS><TextInfo><Text>"
        "&lt;p&gt;It passed.&lt;/p&gt;&lt;p&gt;All cheered.&lt;/p&gt;</Text></TextInfo></RECORD>"
    )
    assert essentials(read("1.xml", xml)) == expected(ONLINE)


@pytest.mark.parametrize("lines", [exports.nexis_lines, exports.factiva_lines])
def test_a_download_that_breaks_off_says_so(read, lines):
    whole = lines([FERRY, ONLINE])
    first, second = read("a.rtf", rtf(whole[: whole.index("All cheered.")]))
    assert (essentials([first]), second.place, second.problem[:13]) == (expected(FERRY), "document 2", "it breaks off")


def test_an_abstract_is_not_taken_for_the_text(read):
    lines = [line for line in exports.proquest_lines([ONLINE.but(text="Not available.")]) if "Credit" not in line]
    assert "no text" in read("a.txt", plain(lines))[0].problem


@pytest.mark.parametrize(
    ("name", "content", "told"),
    [
        ("Bestanden (2)_doclist.RTF", rtf(["1. Ferry", "2. Bill"]), "list of results"),
        ("a.docx", docx(["Job Number: 1", "1. Ferry"]), "list of results"),
        ("a.docx", docx(["Dear Ada,"]), "a Word document, beginning 'Dear Ada,', in which no article"),
        ("a.docx", docx(["Dear Ada,"])[:-30], "Cannot read"),
        ("a.txt", b"", "is empty"),
        ("a.pdf", b"%PDF-1.7", "Export them again"),
        ("a.xls", b"\xd0\xcf\x11\xe0", "Save it again"),
        ("a.xlsx", b"title,date,text", "Cannot read"),
        ("a.html", b"<html><p>Hello</p></html>", "neither its address nor its site"),
    ],
)
def test_a_file_that_yields_nothing_says_what_it_looked_like(read, name, content, told):
    with pytest.raises(TriptychError, match=told):
        read(name, content)


@pytest.mark.parametrize("name", ["nexis", "lexisnexis", "proquest", "factiva"])
def test_an_export_with_lines_missing_gives_rows_or_a_message_and_never_crashes(read, name):
    chance, whole, answered = random.Random(name), getattr(exports, f"{name}_lines")([FERRY, ONLINE]), 0
    for _ in range(150):
        share = chance.random()
        try:
            answered += bool(read("a.txt", plain(line for line in whole if chance.random() < share)))
        except TriptychError as error:
            assert "a.txt" in str(error)
    assert answered > 10


@pytest.mark.parametrize(
    ("name", "above", "head"),
    [
        ("a.html", "", '<link href="{}" rel="canonical">'),
        ("a.html", "", "<meta property='og:url' content='https://web.archive.org/web/20190321000000/{}'>"),
        ("a.htm", "<!-- saved from url=(0080){} -->", ""),
        ("a.mhtml", "Content-Type: text/html\nContent-Location: {}\n\n", ""),
    ],
)
def test_a_saved_page_is_read_like_a_crawled_one(read, name, above, head):
    article = story("fox", 0)
    url, html, _ = article.page()
    (row,) = read(name, above.format(url) + html.replace("<head>", f"<head>{head.format(url)}"))
    assert (row.url, *essentials([row])) == (url, ("fox", article.title, article.day, article.text))
