import bz2
import io
import lzma
import zipfile

import pytest

from support.archives import scanned
from support.common_crawl import CommonCrawl
from support.news import stories
from support.warc import warc, warc_records
from triptych.config.errors import TriptychError
from triptych.tasks.sources.archives.packages import zstd
from triptych.tasks.sources.archives.parts import files_passed_over, list_archives

PAGES = [each.page() for each in stories(4)]
URLS = [url for url, _, _ in PAGES]


def zipped(files, compression=zipfile.ZIP_STORED):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", compression) as package:
        for name, data in files.items():
            package.writestr(name, data)
    return content.getvalue()


def zstd_with_dictionary():
    dictionary = zstd.train_dict(warc_records(PAGES) * 20, 2000)
    stored = zstd.compress(dictionary.dict_content)
    frames = (zstd.compress(record, zstd_dict=dictionary) for record in warc_records(PAGES))
    return b"\x5d\x2a\x4d\x18" + len(stored).to_bytes(4, "little") + stored + b"".join(frames)


PACKAGES = {
    "stored.wacz": zipped(
        {"datapackage.json": "{}", "archive/a.warc.gz": warc(PAGES[:5]), "b.warc.gz": warc(PAGES[5:])}
    ),
    "deflated.WACZ": zipped({"archive/data.warc": warc(PAGES, "none")}, zipfile.ZIP_DEFLATED),
    "frames.warc.zst": b"".join(map(zstd.compress, warc_records(PAGES))),
    "dictionary.warc.zst": zstd_with_dictionary(),
    "a.warc.bz2": bz2.compress(warc(PAGES, "none")),
    "a.warc.xz": lzma.compress(warc(PAGES, "none")),
}


def read(client, source):
    pages, counts = scanned(list_archives([str(source)], client), client)
    return [page.url for page in pages], counts


@pytest.mark.parametrize("name", PACKAGES)
def test_a_package_in_a_folder_is_read_whole(tmp_path, client, name):
    (tmp_path / name).write_bytes(PACKAGES[name])
    assert read(client, tmp_path) == (URLS, {})


def test_a_remote_wacz_is_read(client):
    with CommonCrawl() as server:
        server.files["a.wacz"] = PACKAGES["stored.wacz"]
        assert read(client, f"{server.url}/a.wacz") == (URLS, {})


def test_a_package_that_is_cut_short_gives_what_it_holds_and_counts_the_damage(tmp_path, client):
    (tmp_path / "a.warc.zst").write_bytes(PACKAGES["frames.warc.zst"][:-50])
    assert read(client, tmp_path) == (URLS[:-1], {"damaged": 1})


def test_a_zip_of_other_things_is_refused(tmp_path, client):
    (tmp_path / "a.zip").write_bytes(zipped({"notes.txt": "None."}))
    with pytest.raises(TriptychError, match="holds no WARC"):
        read(client, tmp_path / "a.zip")


def test_files_that_a_folder_holds_besides_archives_are_named(tmp_path):
    for name in ("a.warc.gz", "a.cdx", "b.tar", ".hidden"):
        (tmp_path / name).touch()
    assert files_passed_over([str(tmp_path)]) == [tmp_path / "b.tar"]
