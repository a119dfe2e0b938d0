"""Tells what kind of file a user has brought, and hands it to the reader of that format."""

import re
from collections.abc import Iterator

from triptych.config.errors import TriptychError
from triptych.tasks.sources.article_files.columns import Columns, MissingColumns
from triptych.tasks.sources.article_files.files import TABLE_SUFFIXES, UNREADABLE, InputFile, NoArticles
from triptych.tasks.sources.article_files.publications import Publications
from triptych.tasks.sources.article_files.record import Record
from triptych.tasks.sources.article_files.tables import table_records
from triptych.tasks.text.decoding import as_utf8

FORMATS = "a table, JSON, a saved page, or a full-text export of Nexis Uni, LexisNexis, ProQuest or Factiva"

_REFUSED = {
    b"%PDF": "a PDF, whose articles cannot be told apart. Export them again as DOCX, RTF or text",
    b"\xd0\xcf\x11\xe0": "an old .doc or .xls file, or one with a password. Save it again as plain DOCX or XLSX",
    b"WARC/": "a web archive. Read it with `triptych run --warc`",
}
_HTML = re.compile(rb"<(?:!doctype html|html|head|body|meta|div)\b", re.I)
_RESULTS_LIST = re.compile(r"Job Number:|Search Terms:|Client/Matter:")


def file_records(file: InputFile, columns: Columns, publications: Publications) -> Iterator[Record]:
    """Yield the records of a file. A table is known by its suffix, and anything else by its content."""
    if file.suffix in (*TABLE_SUFFIXES, ".json"):
        yield from table_records(file, columns)
        return
    refusal = None
    if file.suffix == ".txt":
        try:
            yield from table_records(file, columns)
            return
        except MissingColumns as error:
            refusal = error
    try:
        yield from _document_records(file, publications, refusal)
    except (*UNREADABLE, SyntaxError) as error:  # lxml's errors are of the last kind.
        raise TriptychError(f"Cannot read {file.name}: {error}. Download it again.") from error


def _document_records(file: InputFile, publications: Publications, as_table: MissingColumns | None) -> Iterator[Record]:
    # These load only when needed, so that importing a table starts quickly.
    from triptych.tasks.sources.article_files.saved_pages import mhtml_record, page_record
    from triptych.tasks.sources.library_exports import factiva, lexisnexis, nexis_uni, proquest
    from triptych.tasks.sources.library_exports.lines import docx_lines, rtf_lines, text_lines

    opening = next(file.blocks(), b"")[:2000].removeprefix(b"\xef\xbb\xbf").lstrip()
    if looks := next((looks for magic, looks in _REFUSED.items() if opening.startswith(magic)), None):
        raise TriptychError(f"{file.name} is {looks}.")
    content = file.read()
    if not content:
        raise NoArticles(f"{file.name} is empty. Save or download it again.")
    if opening.startswith(b"PK"):
        kind, lines = "a Word document", docx_lines(file, content)
    elif opening.startswith(b"{\\rtf"):
        kind, lines = "an RTF document", rtf_lines(file, content)
    elif file.suffix in (".mhtml", ".mht"):
        return iter([mhtml_record(file.name, content, publications)])
    elif file.suffix == ".xml" and b"<RECORD" in opening:
        return iter([proquest.tdm_studio_record(content)])
    elif file.suffix in (".html", ".htm") or (opening.startswith(b"<") and _HTML.search(opening)):
        html = as_utf8(content).decode()
        pages = (reader.page_lines(html) for reader in (factiva, lexisnexis, proquest))
        kind, lines = "a page of a library database", next(filter(None, pages), [])
        if not lines:
            return iter([page_record(file.name, html.encode(), publications)])
    else:
        kind, lines = "text", text_lines(file, content)
    for reader in (proquest, factiva, nexis_uni, lexisnexis):
        if reader.is_export(lines):
            return _warning_of_load_dates(file, reader.records(lines))
    raise _no_articles(file, kind, lines, as_table)


def _warning_of_load_dates(file: InputFile, records: Iterator[Record]) -> Iterator[Record]:
    undated = []
    for record in records:
        if "date_from" in record.fields:
            undated.append(record)
        yield record
    if undated:
        more = f", as do {len(undated) - 1:,} more" if len(undated) > 1 else ""
        file.warnings.add(
            f"{file.name}, document {undated[0].line} has no date, so it takes its Load-Date, "
            f"{undated[0].fields['date']}{more}. That can be some days after publication. "
            "Such articles have extra['date_from']."
        )


def _no_articles(file: InputFile, kind: str, lines: list[str], as_table: MissingColumns | None) -> NoArticles:
    if "_doclist" in file.name.lower() or any(map(_RESULTS_LIST.match, lines[:20])):
        return NoArticles(
            f"{file.name} is a Nexis list of results, with titles but no articles. Import the files of full documents."
        )
    if as_table and as_table.is_near_miss:
        return NoArticles(str(as_table))
    first = next((f", beginning {line[:60]!r}" for line in lines if line and line.isprintable()), "")
    return NoArticles(f"{file.name} is {kind}{first}, in which no article was found. Triptych needs {FORMATS}.")
