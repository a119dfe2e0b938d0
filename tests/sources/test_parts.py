import gzip
import random

import pytest

from support.archives import scanned
from support.common_crawl import CommonCrawl
from support.warc import CAPTURED_AT, arc, warc
from triptych.config.errors import TriptychError
from triptych.tasks.sources.archives.parts import list_archives

PAGES = [(f"https://a.example/{n}", random.Random(n).randbytes(12_000).hex(), CAPTURED_AT) for n in range(100)]


def save(path, data):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(data)
    return str(path)


@pytest.mark.parametrize(("compression", "count"), [("members", 4), ("none", 4), ("whole", 1)])
def test_a_file_is_split_where_its_records_can_be_reached(tmp_path, client, compression, count):
    parts = list_archives([save(tmp_path / "a", warc(PAGES, compression))], client)
    assert len({part.identity for part in parts}) == count
    assert sum(part.size for part in parts) == (tmp_path / "a").stat().st_size
    urls = [page.url for page in scanned(parts, client)[0]]
    assert urls == [page[0] for page in PAGES]


def test_identity_follows_content_and_not_the_path(tmp_path, client):
    def identities(name, pages):
        return [part.identity for part in list_archives([save(tmp_path / name, warc(pages, "none"))], client)]

    assert identities("a", PAGES) == identities("b", PAGES)
    assert not set(identities("a", PAGES)) & set(identities("a", [*PAGES[:-2], PAGES[-1], PAGES[-2]]))


def test_a_folder_gives_each_archive_in_it_once(tmp_path, client):
    first = save(tmp_path / "a.WARC.GZ", warc(PAGES[:1]))
    second = save(tmp_path / "deep/er/b.arc", arc(PAGES[:1], "none"))
    save(tmp_path / "copy.warc.gz", warc(PAGES[:1]))
    save(tmp_path / "notes.txt", b"Notes")
    save(tmp_path / "._a.warc.gz", b"Made by the Finder")
    assert [part.location for part in list_archives([str(tmp_path), first], client)] == [first, second]


def test_a_file_whose_first_record_is_damaged_is_still_an_archive(tmp_path, client):
    (part,) = list_archives([save(tmp_path / "a", warc(PAGES[:2])[30:])], client)
    pages, counts = scanned([part], client)
    assert (len(pages), counts) == (2, {"damaged": 1})


@pytest.mark.parametrize(
    ("data", "message"),
    [(b"", "is empty"), (b"<html>WARC/1.0</html>", "not a WARC"), (gzip.compress(b'{"url": 1}\n'), "not a WARC")],
)
def test_a_file_that_is_no_archive_is_refused(tmp_path, client, data, message):
    with pytest.raises(TriptychError, match=message):
        list_archives([save(tmp_path / "a.warc.gz", data)], client)


def test_a_missing_file_and_an_empty_folder_are_refused(tmp_path, client):
    with pytest.raises(TriptychError, match="There is no file"):
        list_archives([str(tmp_path / "a.warc")], client)
    with pytest.raises(TriptychError, match="holds no files"):
        list_archives([str(tmp_path)], client)


def test_an_address_is_checked_with_one_small_request(client):
    with CommonCrawl() as server:
        server.files |= {"a.warc.gz": warc(PAGES), "page.html": b"<html></html>"}
        (part,) = list_archives([f"{server.url}/a.warc.gz"], client)
        assert part.size == len(server.files["a.warc.gz"])
        assert [request.range for request in server.log] == ["bytes=0-262143"]
        server.fail("error_body")
        assert list_archives([f"{server.url}/a.warc.gz"], client) == [part]
        with pytest.raises(TriptychError, match="There is no file"):
            list_archives([f"{server.url}/b.warc.gz"], client)
        with pytest.raises(TriptychError, match="not a WARC"):
            list_archives([f"{server.url}/page.html"], client)
