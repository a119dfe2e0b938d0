import boto3
import pytest
from moto.server import ThreadedMotoServer

from support.archives import scanned
from support.common_crawl import CommonCrawl
from support.warc import CAPTURED_AT
from triptych.config.errors import TriptychError
from triptych.config.run_options import DateRange
from triptych.tasks.sources.common_crawl.news_files import list_news_files
from triptych.tasks.sources.common_crawl.records import fetch_page
from triptych.tasks.sources.network import over_s3

PAGES = [(f"https://a.example/{n}", f"<p>Story {n}</p>", CAPTURED_AT) for n in range(30)]


@pytest.fixture
def use_endpoint(monkeypatch, tmp_path):
    for name in ("AWS_ACCESS_KEY_ID", "AWS_SECRET_ACCESS_KEY"):
        monkeypatch.setenv(name, "dummy")
    for name in ("AWS_CONFIG_FILE", "AWS_SHARED_CREDENTIALS_FILE"):
        monkeypatch.setenv(name, str(tmp_path / "none"))
    for name in ("AWS_PROFILE", "AWS_ENDPOINT_URL_S3"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("AWS_EC2_METADATA_DISABLED", "true")
    over_s3._pool.cache_clear()
    yield lambda url: monkeypatch.setenv("AWS_ENDPOINT_URL", url)
    over_s3._pool.cache_clear()


@pytest.fixture
def bucket(use_endpoint):
    server = ThreadedMotoServer("127.0.0.1", 0, verbose=False)
    server.start()
    use_endpoint(f"http://127.0.0.1:{server.get_host_and_port()[1]}")
    yield boto3.Session().resource("s3", region_name="us-east-1").create_bucket(Bucket="crawl")
    server.stop()


def test_records_and_news_files_are_read_from_s3(bucket, client):
    content = CommonCrawl({"CC-MAIN-2019-13": PAGES}, news=PAGES)
    for path, data in content.files.items():
        bucket.put_object(Key=path, Body=data)
    row = content.rows["CC-MAIN-2019-13"][7]
    page = fetch_page(client, "s3://crawl", row["filename"], int(row["offset"]), int(row["length"]))
    assert page.html == b"<p>Story 7</p>"
    dates = DateRange(CAPTURED_AT.date().replace(month=2), CAPTURED_AT.date())
    (part,) = list_news_files(client, "s3://crawl", dates)
    assert [page.url for page in scanned([part], client)[0]] == [page[0] for page in PAGES]


def test_s3_reads_survive_faults_and_name_a_denial(use_endpoint, client):
    with CommonCrawl() as server:
        use_endpoint(server.url)
        server.files["crawl/file"] = bytes(range(256)) * 8192
        for fault in ("503", "hang_up", "drop"):
            server.fail(fault)
        assert b"".join(client.stream("s3://crawl/file")) == server.files["crawl/file"]
        assert server.log[-1].range
        server.fail("403")
        with pytest.raises(TriptychError, match="AWS credentials"):
            next(client.stream("s3://crawl/file"))
