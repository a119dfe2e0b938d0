import pickle
import random
import socket
from dataclasses import replace

import pytest

from support.common_crawl import CommonCrawl
from triptych.config.errors import Blocked, TransientError, TriptychError
from triptych.tasks.sources.network.retries import current_failures

DATA = random.Random(0).randbytes(1 << 20)


@pytest.fixture
def server():
    with CommonCrawl() as server:
        server.files["file"] = DATA
        yield server


def download(client, server):
    return b"".join(client.stream(f"{server.url}/file"))


@pytest.mark.parametrize(("fault", "times"), [("drop", 10), ("stall", 1)])
def test_a_download_resumes_where_it_broke(server, client, fault, times):
    server.fail(fault, times=times)
    assert download(pickle.loads(pickle.dumps(replace(client, stall_seconds=0.3))), server) == DATA
    assert [request.range for request in server.log[:2]] == [None, f"bytes={len(DATA) // 2}-"]


@pytest.mark.parametrize("fault", ["ignore_range", "wrong_range", "error_body", "empty", "503", "unmarked_cut"])
def test_a_fault_on_resuming_changes_no_byte(server, client, fault):
    server.fail("drop")
    server.fail(fault)
    assert download(client, server) == DATA


def test_an_error_page_does_not_end_a_download_of_unknown_size(server, client):
    server.fail("chunked_drop")
    server.fail("error_body")
    assert download(client, server) == DATA


def test_two_versions_of_a_file_are_never_joined(server, client):
    server.fail("drop")
    chunks = client.stream(f"{server.url}/file")
    next(chunks)
    server.files["file"] = DATA * 2
    with pytest.raises(TransientError, match="changed"):
        list(chunks)


@pytest.mark.parametrize(("fault", "attempts"), [("503", 100), ("504", 8)])
def test_an_outage_gets_many_attempts_and_a_failing_address_few(server, client, fault, attempts):
    server.fail(fault, times=None)
    with pytest.raises(TransientError, match=f"status {fault}"):
        download(client, server)
    assert len(server.log) == attempts


def test_a_long_outage_is_outlasted(server, client):
    server.fail("503", times=99)
    assert download(client, server) == DATA


@pytest.mark.parametrize("fault", ["hang_up", "403"])
def test_a_blocked_machine_stops_early_and_is_told_to_wait_a_day(server, client, fault):
    server.fail(fault, times=None)
    for error, requests in [(TransientError, 4), (Blocked, 8), (Blocked, 9)]:
        with pytest.raises(TransientError, match="24 hours") as raised:
            next(client.stream(f"{server.url}/file?{requests}"))
        assert (raised.type, len(server.log)) == (error, requests)
    assert current_failures(client.rate_limit.shared).server == server.url
    server.heal()
    assert download(client, server) == DATA
    assert not current_failures(client.rate_limit.shared)


def test_retry_after_is_honoured(server, client):
    server.fail("429", headers={"Retry-After": "1"})
    assert download(client, server) == DATA
    assert server.log[1].time - server.log[0].time >= 0.99


def test_a_very_long_retry_after_is_left_to_a_later_run(server, client):
    server.fail("503", headers={"Retry-After": "86400"})
    with pytest.raises(TransientError):
        download(client, server)
    assert len(server.log) == 1


def test_an_unreachable_server_is_named(client):
    with socket.socket() as not_listening:
        not_listening.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{not_listening.getsockname()[1]}"
        with pytest.raises(TransientError, match=f"Cannot reach {url} "):
            next(client.stream(f"{url}/file"))


@pytest.mark.parametrize("url", ["http://", "http://127.0.0.1:port/file"])
def test_a_malformed_address_is_refused(client, url):
    with pytest.raises(TriptychError, match="not a valid address"):
        next(client.stream(url))
