import gzip
import random
import tracemalloc
import zlib
from itertools import pairwise

import brotli
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from support.archives import scanned
from support.common_crawl import CommonCrawl
from support.warc import CAPTURED_AT, HTML, arc_record, arc_records, member, pack, warc, warc_record, warc_records
from triptych.config.errors import TransientError
from triptych.tasks.sources.archives.gzipped import GZIP_MAGIC
from triptych.tasks.sources.archives.packages import zstd
from triptych.tasks.sources.archives.records import MAX_RECORD_BYTES
from triptych.tasks.sources.archives.scan import ArchivePart

URL = "https://wanted.example/story"
BODY = b"<html><p>An invented story.</p></html>"
COMPRESSIONS = ["members", "whole", "none"]
examples = settings(
    derandomize=True, deadline=None, max_examples=150, suppress_health_check=[HealthCheck.function_scoped_fixture]
)


def story(number, site="wanted"):
    text = random.Random(number).randbytes(100 + 37 * number).hex()
    return f"https://{site}.example/{number}", f"<p>{text}</p>".encode(), CAPTURED_AT


STORIES = [story(number, "other" if number % 3 == 2 else "wanted") for number in range(9)]
WANTED = [page for page in STORIES if "wanted" in page[0]]


def scan_all(client, location, cuts=()):
    parts = [ArchivePart(str(location), start, end, "", None) for start, end in pairwise([0, *sorted(cuts), None])]
    return scanned(parts, client, lambda url: "wanted" in url)


@pytest.fixture
def read(tmp_path, client):
    def read(data, cuts=()):
        (tmp_path / "archive").write_bytes(data)
        return scan_all(client, tmp_path / "archive", cuts)

    return read


def contents(pages):
    return [(page.url, page.html, page.captured_at) for page in pages]


@pytest.mark.parametrize("compression", COMPRESSIONS)
@pytest.mark.parametrize("records", [warc_records, arc_records])
def test_wanted_pages_are_read_and_the_rest_counted(read, records, compression):
    pages, counts = read(pack(records(STORIES), compression))
    assert (contents(pages), counts) == (WANTED, {"other_site": 3})


def test_members_may_hold_several_records_or_split_one(read):
    plain = warc(STORIES, "none")
    blocks = [plain[start : start + 500] for start in range(0, len(plain), 500)]
    pages, counts = read(warc(STORIES) + warc(STORIES, "whole") + pack(blocks) + warc(STORIES) + bytes(9000))
    assert (contents(pages), counts) == (WANTED * 4, {"other_site": 12})


def test_a_page_knows_where_its_record_starts(read):
    data = warc(STORIES)
    for page in read(data)[0]:
        assert page.url.encode() in zlib.decompressobj(31).decompress(data[page.offset :])


def test_a_gzip_mark_inside_a_member_is_not_the_next_record(read):
    stored = gzip.compress(warc_record("https://other.example/", member(warc_record(URL, BODY)) + GZIP_MAGIC), 0)
    pages, counts = read(stored + warc(STORIES))
    assert (contents(pages), counts) == (WANTED, {"other_site": 4})


@pytest.mark.parametrize(
    ("record", "reason"),
    [
        (warc_record(URL, BODY, status="HTTP/1.1 301 Moved"), "not_200"),
        (warc_record(URL, BODY, headers={"Content-Type": "application/pdf"}), "not_html"),
        (warc_record(URL, "%PDF-1.4", headers={}), "not_html"),
        (warc_record(URL, "Text", kind="conversion", fields={"Content-Type": "text/plain"}), "not_html"),
        (warc_record(URL, "", kind="revisit"), "revisit"),
        (warc_record(URL, b"\x1b\x25\x00", headers=HTML | {"Content-Encoding": "compress"}), "unknown_encoding"),
        (warc_record(URL, GZIP_MAGIC + b"\xff" * 40), "damaged"),
    ],
)
def test_a_capture_without_a_page_is_counted_by_reason(read, record, reason):
    assert read(pack([warc_record(URL, "", kind="request"), record])) == ([], {reason: 1})


def chunked(data):
    return b"".join(b"%x\r\n%s\r\n" % (len(chunk), chunk) for chunk in (data[:9], data[9:], b""))


GZIP, CHUNKED = {"Content-Encoding": "gzip"}, {"Transfer-Encoding": "chunked"}


@pytest.mark.parametrize(
    "record",
    [
        warc_record(URL, BODY, status="HTTP/2 200"),
        warc_record(URL, BODY, headers={}),
        warc_record(URL, BODY, headers={"content-type": "TEXT/HTML", "Content-Length": 5} | GZIP | CHUNKED),
        warc_record(URL, BODY, headers=HTML | {"Content-Encoding": "br"}),
        warc_record(URL, chunked(member(BODY)), headers=HTML | GZIP | CHUNKED),
        warc_record(URL, chunked(BODY), headers=HTML | CHUNKED),
        warc_record(URL, zlib.compress(BODY), headers=HTML | {"Content-Encoding": "deflate"}),
        warc_record(URL, zlib.compress(BODY, wbits=-15), headers=HTML | {"Content-Encoding": "deflate"}),
        warc_record(URL, brotli.compress(BODY), headers=HTML | {"Content-Encoding": "br"}),
        warc_record(URL, chunked(zstd.compress(BODY)), headers=HTML | CHUNKED | {"Content-Encoding": "ZSTD"}),
        warc_record(URL, b"\r\n" + BODY),
        warc_record(f"<{URL}>", BODY),
        warc_record(URL, BODY, fields={"WARC-Note": random.Random(0).randbytes(9000).hex()}),
        arc_record(URL, BODY, length_error=-3),
        arc_record(URL, BODY, length_error=3),
    ],
)
def test_quirks_read_normally(read, record):
    (page,), counts = read(member(record))
    assert (page.url, page.html, page.is_truncated, counts) == (URL, BODY, False, {})


@pytest.mark.parametrize(
    "record",
    [
        warc_record(URL, BODY, fields={"WARC-Truncated": "length"}),
        arc_record(URL, BODY, headers=HTML | {"x-commoncrawl-ContentTruncated": "TruncatedInDownload"}),
    ],
)
def test_a_page_that_the_crawler_cut_is_marked(read, record):
    assert read(member(record))[0][0].is_truncated


@pytest.mark.parametrize(
    ("records", "compression"), [(warc_records, "members"), (warc_records, "none"), (arc_records, "members")]
)
def test_a_record_cut_anywhere_is_counted_and_the_rest_read(read, records, compression):
    stored = [pack([record], compression) for record in records(STORIES)]
    for kept in range(1, len(stored[4]) - 5, 7):
        before, after = b"".join(stored[:4]) + stored[4][:kept], b"".join(stored[5:])
        pages, counts = read(before + after)
        assert (contents(pages), counts) == (WANTED[:2] + WANTED[3:], {"other_site": 3, "damaged": 1}), kept
        pages, counts = read(before)
        assert (contents(pages), counts) == (WANTED[:2], {"other_site": 1, "damaged": 1}), kept


def test_a_plain_arc_is_taken_up_again_at_the_next_line_that_starts_a_record(read):
    records = arc_records(STORIES)
    pages, counts = read(b"".join([*records[:4], records[4][:-50], b"\n", *records[5:]]))
    assert (contents(pages), counts) == (WANTED[:2] + WANTED[3:], {"other_site": 3, "damaged": 1})


def test_a_changed_byte_never_gives_a_wrong_page(read):
    stored = [member(record) for record in warc_records(STORIES)]
    for index in range(10, len(stored[4]), 3):
        changed = bytearray(stored[4])
        changed[index] ^= 0x55
        pages, counts = read(b"".join([*stored[:4], changed, *stored[5:]]))
        assert contents(pages) == WANTED[:2] + WANTED[3:]
        assert counts.total() <= 4


def test_a_file_gzipped_whole_is_read_up_to_its_cut(read):
    pages, counts = read(warc(STORIES, "whole")[:-200])
    assert (contents(pages), counts) == (WANTED, {"other_site": 2, "damaged": 1})


@pytest.mark.parametrize("compression", COMPRESSIONS)
def test_a_record_or_body_past_the_limit_gets_its_own_verdict(read, compression):
    huge = b" " * (MAX_RECORD_BYTES + 1)
    records = [warc_record(URL, huge), warc_record(URL, member(huge), headers=HTML | GZIP), warc_record(URL, BODY)]
    pages, counts = read(pack(records, compression))
    assert [(page.html, page.is_too_large) for page in pages] == [(b"", True), (b"", True), (BODY, False)]
    assert not counts


def test_a_member_that_inflates_past_its_stated_length_is_stopped(read):
    pages, _ = read(pack([warc_record(URL, BODY) + b" " * 2 * MAX_RECORD_BYTES, warc_record(URL, BODY)]))
    assert [page.is_too_large for page in pages] == [True, False]


@pytest.mark.parametrize("compression", ["members", "none"])
def test_memory_stays_flat(tmp_path, client, compression):
    record = pack([warc_record("https://other.example/", random.Random(0).randbytes(20_000).hex())], compression)
    (tmp_path / "archive").write_bytes(record * 1000)
    tracemalloc.start()
    counts = scan_all(client, tmp_path / "archive")[1]
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert counts == {"other_site": 1000}
    assert peak < 4 << 20


@examples
@given(st.sampled_from([warc_records, arc_records]), st.sampled_from(COMPRESSIONS), st.data())
def test_any_split_gives_the_same_as_one_pass(read, records, compression, data):
    archive = bytearray(pack(records(STORIES), compression))
    positions = st.integers(1, len(archive) - 1)
    for position, removed in data.draw(st.lists(st.tuples(positions, st.integers(0, 900)), max_size=2)):
        archive[position : position + removed] = data.draw(st.binary(max_size=20))
    whole = read(archive)
    near_starts = st.sampled_from([max(1, page.offset + step) for page in whole[0] for step in (-1, 0, 1)] or [1])
    assert read(archive, data.draw(st.sets(positions | near_starts, max_size=8))) == whole


@pytest.mark.parametrize("fault", ["drop", "error_body", "empty", "503", "unmarked_end"])
def test_a_remote_file_is_read_through_faults(client, fault):
    with CommonCrawl() as server:
        server.files["a.warc.gz"] = warc(STORIES)
        server.fail(fault, times=2)
        pages, counts = scan_all(client, f"{server.url}/a.warc.gz")
    assert (contents(pages), counts) == (WANTED, {"other_site": 3})


def test_an_error_page_is_not_a_damaged_archive(client):
    with CommonCrawl() as server, pytest.raises(TransientError, match="error page"):
        server.fail("error_body", times=None)
        scan_all(client, f"{server.url}/a.warc.gz")
