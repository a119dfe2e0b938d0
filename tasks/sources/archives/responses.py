"""Reads the page out of an archive record's HTTP response."""

import re
from datetime import UTC, datetime
from io import BytesIO

from urllib3 import HTTPResponse
from urllib3.exceptions import DecodeError
from warcio.bufferedreaders import ChunkedDataReader
from warcio.recordloader import ArcWarcRecordLoader
from warcio.statusandheaders import StatusAndHeaders, StatusAndHeadersParserException

from triptych.tasks.sources.archives.records import MAX_RECORD_BYTES, ArchiveRecord
from triptych.tasks.sources.page import Page

# Unverified, so that "HTTP/2 200" is a status line too.
_LOADER = ArcWarcRecordLoader(verify_http=False, arc2warc=False)
_GZIP_MAGIC = b"\x1f\x8b"
_CHUNK_BYTES = 1 << 14


def read_page(record: ArchiveRecord) -> Page | str:
    """Return the page, or the reason why the record holds none."""
    header = record.header
    if header.kind == "revisit":
        return "revisit"
    if record.raw is None:
        return Page(header.url, b"", offset=record.offset, is_too_large=True)
    stream = BytesIO(record.raw)
    try:
        fields = (_LOADER.arc_parser if header.is_arc else _LOADER.warc_parser).parse(stream)
        if header.kind != "response":  # Its content has no HTTP header.
            http = _LOADER.default_http_headers(None, fields.get_header("Content-Type"))
        else:
            http = _LOADER.http_parser.parse(stream)
    except (StatusAndHeadersParserException, EOFError):
        return "damaged"
    if http.get_statuscode() != "200":
        return "not_200"
    content_type = http.get_header("Content-Type", "")
    if content_type and "html" not in content_type.lower():
        return "not_html"
    body = _stored_body(stream, http)
    is_whole = True
    if encoding := _encoding(body, http):
        if not set(encoding.replace(",", " ").split()) <= set(HTTPResponse.CONTENT_DECODERS):
            return "unknown_encoding"
        body, is_whole = decompressed(body, encoding)
        if not body:
            return "damaged"
    if not content_type and b"<" not in body[:16]:
        return "not_html"
    is_too_large = len(body) > MAX_RECORD_BYTES
    is_marked = fields.get_header("WARC-Truncated") or http.get_header("x-commoncrawl-ContentTruncated")
    return Page(
        url=header.url,
        html=b"" if is_too_large else body,
        content_type=content_type,
        captured_at=_capture_time(fields),
        is_truncated=bool(is_marked) or not is_whole,
        offset=record.offset,
        is_too_large=is_too_large,
    )


def _stored_body(stream: BytesIO, http: StatusAndHeaders) -> bytes:
    """The body without its chunk marks, and without the blank line that one crawl put before every body."""
    is_chunked = "chunked" in http.get_header("Transfer-Encoding", "").lower()
    body: bytes = (ChunkedDataReader(stream) if is_chunked else stream).read()
    return body.removeprefix(b"\r\n")


def _encoding(body: bytes, http: StatusAndHeaders) -> str | None:
    """How the body is compressed, if it is. Headers often claim an encoding that the crawler has already undone."""
    if body.startswith(_GZIP_MAGIC):
        return "gzip"
    claimed: str = http.get_header("Content-Encoding", "").lower()
    is_binary = re.search(rb"[\0-\x08\x0e-\x1f]", body[:1024])
    return claimed if is_binary and claimed not in ("", "identity", "none") and "utf" not in claimed else None


def decompressed(body: bytes, encoding: str) -> tuple[bytes, bool]:
    """As much as can be decompressed, up to just past the size limit, and whether that went without an error."""
    response = HTTPResponse(BytesIO(body), {"content-encoding": encoding}, preload_content=False)
    content = bytearray()
    try:
        while len(content) <= MAX_RECORD_BYTES and (chunk := response.read(_CHUNK_BYTES)):
            content += chunk
    except DecodeError:
        return bytes(content), False
    return bytes(content), True


def _capture_time(fields: StatusAndHeaders) -> datetime | None:
    arc_time = fields.get_header("archive-date", "")
    try:
        moment = datetime.fromisoformat(fields.get_header("WARC-Date") or f"{arc_time[:8]}T{arc_time[8:]}")
        return moment.astimezone(UTC) if moment.tzinfo else moment.replace(tzinfo=UTC)
    except (ValueError, OverflowError):
        return None
