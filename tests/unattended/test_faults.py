"""After each fault, a rerun must end with exactly the warehouse of an undisturbed run."""

import os
import resource
import signal
from types import SimpleNamespace

import psutil
import pytest

from support.common_crawl import CommonCrawl
from support.news import stories
from support.prefect_server import eventually
from support.product import Product, without_progress

# A file a day, so that a run is several batches.
RUN = ("run", "--from", "2019-03-20", "--to", "2019-03-27", "--source", "cc-news", "--workers", "2")
LAST_FILE = "CC-NEWS-20190325"


@pytest.fixture(scope="module")
def world(tmp_path_factory, prefect_api):
    with CommonCrawl(news=[each.page(0) for each in stories(6)]) as server:
        undisturbed = Product(tmp_path_factory.mktemp("undisturbed"), prefect_api)
        undisturbed.use(server)
        undisturbed(*RUN)
        yield SimpleNamespace(server=server, results=undisturbed.results())


@pytest.fixture
def server(world, served, triptych):
    world.server.heal()
    world.server.log.clear()
    served.use(world.server)
    triptych.use(world.server)
    return world.server


def start_until_stalled(product, server):
    """A run that has landed every file but the last, and is waiting for that one."""
    server.fail("stall", LAST_FILE)
    # Tests that were started in a shell's background would pass on its deafness to Ctrl-C.
    process = product.start(
        *RUN, start_new_session=True, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)
    )

    def stalled():
        assert server.requests(LAST_FILE)
        assert product.rows("select count(*) from articles") == [(15,)]

    eventually(stalled)
    return process, psutil.Process(process.pid).children(recursive=True)


def assert_gone(processes):
    def gone():
        assert not [each for each in processes if each.is_running() and each.status() != psutil.STATUS_ZOMBIE]

    eventually(gone, seconds=20)


@pytest.mark.parametrize(
    ("stop", "code", "state"),
    [
        (lambda pid: os.kill(pid, signal.SIGKILL), -signal.SIGKILL, "unfinished"),
        (lambda pid: os.killpg(pid, signal.SIGINT), 130, "interrupted"),
    ],
    ids=["kill-9", "ctrl-c"],
)
def test_a_stopped_run_leaves_no_process_and_only_its_last_batch_is_redone(
    world, server, triptych, served, stop, code, state
):
    process, children = start_until_stalled(triptych, server)
    stop(process.pid)
    _, stderr = process.communicate(timeout=30)
    assert (process.returncode, "Traceback" in stderr) == (code, False)
    assert_gone(children)
    assert triptych.rows("select state from runs") == [(state,)]
    server.log.clear()
    served(*RUN, "--data-dir", triptych.data_dir)
    assert len(server.requests("/CC-NEWS-")) == 1
    assert triptych.results() == world.results


def test_a_dead_workers_batch_is_retried_within_the_run(world, server, served):
    process, children = start_until_stalled(served, server)
    next(child for child in children if "LokyProcess" in " ".join(child.cmdline())).kill()
    _, stderr = process.communicate(timeout=120)
    assert process.returncode == 0, stderr
    assert served.results() == world.results


def test_a_failing_file_and_then_a_full_disk_lose_nothing_and_the_next_run_retries(world, server, served):
    server.fail("503", LAST_FILE, times=None)
    assert "503" in served.error(*RUN)
    assert LAST_FILE in served("status").stdout
    assert served.rows("select count(*) from candidates where is_paper_pick") == [(5,)]
    server.heal()
    full = served.start(*RUN, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (4000, 4000)))
    _, stderr = full.communicate(timeout=120)
    assert (full.returncode, len(without_progress(stderr).splitlines())) == (1, 1), stderr
    served(*RUN)
    assert served.results() == world.results
    assert served.rows("select arg_min(state, started_at), arg_max(state, started_at) from runs") == [
        ("failed", "succeeded")
    ]


def test_overlapping_runs_end_as_one_would(world, server, served):
    runs = [served.start(*RUN) for _ in range(2)]
    ended = [(without_progress(run.communicate(timeout=240)[1]), run.returncode) for run in runs]
    assert ended == [("", 0), ("", 0)]
    assert served.results() == world.results
