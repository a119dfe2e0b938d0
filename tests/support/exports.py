"""Writes invented articles as library databases export them, and reads any file as an import does."""

import io
import textwrap
import zipfile
from dataclasses import dataclass, replace
from datetime import date
from functools import partial
from xml.sax.saxutils import escape

from openpyxl import Workbook

from triptych.config.outlets import bundled_outlets, load_outlet
from triptych.tasks.ingestion.incoming import Origin
from triptych.tasks.ingestion.rows import article_rows
from triptych.tasks.sources.article_files.articles import ArticleRows
from triptych.tasks.sources.article_files.columns import ARTICLE_COLUMNS
from triptych.tasks.sources.article_files.files import InputFile
from triptych.tasks.sources.article_files.formats import file_records
from triptych.tasks.sources.article_files.publications import Publications

_DEFINITIONS = {
    "nyt": {"other_names": ["The Times"]},
    "wapo": {"name": "The Washington Post", "domains": ["washingtonpost.com"]},
    "guardian": {"name": "The Guardian", "domains": ["theguardian.com"], "timezone": "Europe/London"},
}
OUTLETS = tuple(load_outlet(key, _DEFINITIONS) for key in ("fox", "nyt", "hpo", "wapo", "guardian"))


def read_file(path, order=None, columns=None):
    publications = Publications(OUTLETS)
    records = partial(file_records, InputFile.at(path), ARTICLE_COLUMNS.choosing(columns or {}), publications)
    return list(ArticleRows(str(path), records, publications, order))


def warnings_about(path):
    file = InputFile.at(path)
    list(file_records(file, ARTICLE_COLUMNS, Publications(OUTLETS)))
    return sorted(file.warnings)


def stored_rows(items):
    """The rows that pages and ready articles give, as dictionaries."""
    outlets = {outlet.key: outlet for outlet in (*bundled_outlets(), *OUTLETS)}
    incoming = [(item, Origin("import", None, "file")) for item in items]
    return article_rows(incoming, outlets, dict.fromkeys(outlets, ""), None).to_pylist()


@dataclass(frozen=True)
class Document:
    title: str
    day: date
    text: str
    publication: str = "The New York Times"
    section: str = "National Desk"
    byline: str = "Ada Writer"
    kind: str = "News"
    url: str = ""
    is_print: bool = True

    def but(self, **changes):
        return replace(self, **changes)

    @property
    def paragraphs(self):
        return self.text.split("\n")

    @property
    def placed_section(self):
        return f"Section A; Column 0; {self.section}; Pg. 12" if self.is_print else self.section


def nexis_lines(documents, cover=True):
    lines = ["User Name: A Reader", "Job Number: 1234", f"Documents ({len(documents)})"] if cover else []
    for number, each in enumerate(documents if cover else [], 1):
        lines += [f"{number}. {each.title}", "Client/Matter: -None-", "Search Terms: ferry", "", "Content Type", "News"]
    for each in documents:
        when = f"{each.day:%B} {each.day.day}, {each.day:%Y %A}"
        lines += ["", each.title, f"{each.publication} "]
        lines += [when, "Late Edition - Final"] if each.is_print else [f"{when} 23:40 EST"]
        lines += ["", "Copyright 2019 The Publisher", f"Section:\xa0{each.placed_section}", "Length:\xa0240 words"]
        lines += [f"Byline:\xa0By {each.byline}", "Highlight:\xa0A summary.", "Body", "", *each.paragraphs]
        if each.is_print:
            lines += [each.url, "Graphic", "PHOTOS: A ferry at", "the quay."]
        else:
            lines += ["PHOTO: A ferry. (PHOTOGRAPH BY SOMEONE)", "Related Articles", "Another Ferry Story"]
        lines += ["Classification", "", "Language:\xa0ENGLISH", f"Document-Type:\xa0{each.kind}"]
        lines += ["Subject:\xa0FERRIES (90%)", "Load-Date:\xa0January 9, 2021", "", "End of Document"]
    return lines


def lexisnexis_lines(documents, width=80):
    lines = ["\ufeff", "Download Request: Selected Items: 6-9", "Send To:", "A LIBRARY", ""]
    for number, each in enumerate(documents, 6):
        masthead = [f"{number} of 99999 DOCUMENTS", "", each.publication, "", f"{each.day:%B %d, %Y %A}"]
        lines += [line.center(80).rstrip() for line in (*masthead, "Late Edition - Final" * each.is_print, "")]
        blocks = [each.title, f"BYLINE: By {each.byline}", f"SECTION: {each.placed_section}", "LENGTH: 1,240 words"]
        blocks += [*each.paragraphs, f"URL: {each.url}", "GRAPHIC: A ferry at", "the quay", "LANGUAGE: ENGLISH"]
        blocks += [f"DOCUMENT-TYPE: {each.kind}", "LOAD-DATE: January 9, 2021", "     Copyright 2019 The Publisher"]
        lines += [line for block in blocks for line in (*textwrap.wrap(block, width), "")]
    return lines


def lexisnexis_html(documents):
    blocks = escape("\n".join(lexisnexis_lines(documents, width=10_000))).replace("\n", "<BR>").split("<BR><BR>")
    body = "".join(f'<BR><DIV CLASS="c5"><P CLASS="c6"><SPAN>{block}</SPAN>&nbsp;</P>\n</DIV>\n' for block in blocks)
    return f"<HTML><HEAD><STYLE>.c5 {{}}</STYLE><TITLE>&nbsp;</TITLE></HEAD><BODY>{body}</BODY></HTML>"


def proquest_html(documents):
    def as_html(block):
        label, colon, value = escape(block).partition(": ")
        if label == "Full text":
            value = f"<text><html><head><title>A</title></head><body><p>{value.replace(chr(10), '</p> <p>')}</p></text>"
        if label.startswith("___"):
            return '</div><div style="margin-bottom:20px;border-bottom:2px solid #ccc">'
        return f"<p><strong>{label}: </strong>{value}</p>" if colon else f"<p>{label}</p>"

    return "<html><div>" + "".join(map(as_html, "\n".join(proquest_lines(documents)).split("\n\n")))


def proquest_lines(documents):
    lines = []
    for number, each in enumerate(documents, 1):
        name = f"{each.publication}, Late Edition (East Coast)" if each.is_print else f"{each.publication} (Online)"
        link, when = f"https://search.proquest.com/docview/{number}", f"{each.day:%b %d, %Y}"
        blocks = ["_" * 60, f"Document {number} of 99999", each.title, f"Publication info: {name} , New York. {when}."]
        text = f"Full text: {each.text}\nPhotograph A ferry at the quay\nCredit: {each.byline}"
        blocks += [link, "Abstract: A summary.", text, "Subject: Ferries", f"Title: {each.title}: A Subtitle"]
        blocks += [f"URL: {each.url}?partner=library"] if each.url else []
        blocks += [f"Publication title: {name}; New York", f"Publication date: {when}", f"Section: {each.section}"]
        blocks += ["Source type: Newspapers", f"Document type: {each.kind}", f"Document URL: {link}"]
        lines += [line for block in blocks for line in (*block.split("\n"), "")]
    return [*lines, "_" * 60, "", "Contact us at: a help page", "Database copyright © 2020 ProQuest LLC."]


def _factiva_header(each):
    edition = ["Late Edition - Final", "12"] if each.is_print else []
    when = [f"{each.day.day} {each.day:%B %Y}"] + ([] if each.is_print else ["11:40 PM"])
    return [f"By {each.byline}", "1,240 words", *when, each.publication, "CODE", *edition, "English", "Copyright 2019"]


def factiva_lines(documents):
    lines = [f"•\t {each.title}" for each in documents]
    for number, each in enumerate(documents):
        lines += ["", "", each.section, each.title, "", *_factiva_header(each)]
        closing = [
            "Photo: A ferry.",
            "http://www.nytimes.com",
            "NY20190320FERRY",
            f"Document NYTF000020210109{number:09}",
        ]
        lines += [line for paragraph in (*each.paragraphs, *closing) for line in ("", paragraph)]
    return [*lines, "", "Search Summary", " Text|ferry|"]


def factiva_html(documents):
    def article(number, each):
        header = "".join(f"<div>{line}</div>" for line in _factiva_header(each))
        body = "".join(f'<p class="articleParagraph enarticleParagraph">{escape(p)}</p>' for p in each.paragraphs)
        return (
            f'<div class="article"><div class="article enArticle"><p></p><div>{each.section}</div><div id="hd">'
            f'<span class="enHeadline">{escape(each.title)}</span></div>{header}<p></p>{body}<p>The Publisher</p>'
            f"<p>Document NYTF000020210109{number:09}</p></div></div>"
        )

    articles = "".join(article(number, each) for number, each in enumerate(documents))
    return f'<html><head><meta charset="UTF-8"><title>Factiva</title></head><body>{articles}</body></html>'


def zipped(files):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return stream.getvalue()


def docx(lines):
    body = "".join(
        f"<w:p><w:r><w:t>{escape(line[:9])}</w:t><w:t>{escape(line[9:])}</w:t></w:r></w:p>" for line in lines
    )
    namespace = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
    return zipped({"word/document.xml": f'<w:document xmlns:w="{namespace}"><w:body>{body}</w:body></w:document>'})


def rtf(lines):
    def paragraph(line):
        text = line if line.isascii() else "".join(c if c.isascii() else f"\\u{ord(c)}?" for c in line)
        # Databases make links of titles.
        link = f'{{\\field{{\\*\\fldinst{{ HYPERLINK "https://library.example/1"}}}}{{\\fldrslt{{\\ul {text}}}}}}}'
        return f"\\pard {link if 0 < len(line) < 60 else text}\\par\n"

    return f"{{\\rtf1\\ansi\\ansicpg1252{{\\header Page 1 of 2\\par}}{''.join(map(paragraph, lines))}}}".encode()


def plain(lines):
    return "\r\n".join(lines).encode()


def workbook(*sheets, epoch=None):
    book, stream = Workbook(write_only=True), io.BytesIO()
    book.epoch = epoch or book.epoch
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(stream)
    return stream.getvalue()


WRITERS = {
    "nexis.DOCX": lambda documents: docx(nexis_lines(documents)),
    "nexis.RTF": lambda documents: rtf(nexis_lines(documents)),
    "lexisnexis.TXT": lambda documents: plain(lexisnexis_lines(documents)),
    "proquest.txt": lambda documents: plain(proquest_lines(documents)),
    "lexisnexis.html": lambda documents: lexisnexis_html(documents).encode(),
    "proquest.html": lambda documents: proquest_html(documents).encode(),
    "factiva.rtf": lambda documents: rtf(factiva_lines(documents)),
    "factiva.html": lambda documents: factiva_html(documents).encode("cp1252", "xmlcharrefreplace"),
}
