import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise

import pytest

from triptych.tasks.sources.network import rate_limit as rate_limit_module
from triptych.tasks.sources.network.rate_limit import RateLimit
from triptych.tasks.sources.network.shared_state import StateFile


class Clock:
    now = 1_000_000.0

    def time(self):
        return self.now

    def sleep(self, seconds):
        self.now += max(seconds, 1e-6)


@pytest.fixture
def clock(monkeypatch):
    monkeypatch.setattr(rate_limit_module, "time", Clock())
    return rate_limit_module.time


@pytest.fixture
def new_limit(tmp_path):
    return lambda rate=2: RateLimit(rate, StateFile(tmp_path / "new" / "rate_limit.json"))


def wait(rate_limit, clock):
    before = clock.now
    with rate_limit.permit():
        return round(clock.now - before, 1)


def test_separate_runs_share_one_rate(new_limit, clock):
    assert [wait(new_limit(), clock) for _ in range(4)] == [0, 0.5, 0.5, 0.5]


def test_refusals_slow_everyone_and_the_rate_recovers(new_limit, clock):
    for _ in range(3):
        clock.sleep(1)
        wait(new_limit(), clock)
        new_limit().slow_down()
        new_limit().slow_down()  # Refused together with the first.
    waits = [wait(new_limit(), clock) for _ in range(100)]
    assert 3 < waits[0] <= 4
    assert waits == sorted(waits, reverse=True)
    assert waits[-1] == 0.5


def test_retries_are_a_second_apart_at_any_rate_that_a_public_server_allows(new_limit):
    assert [new_limit(rate).retry_seconds for rate in (0.1, 2, 500, 1000)] == [1, 1, 1, 0.002]


def test_a_pause_holds_everyone(new_limit, clock):
    new_limit().slow_down(20)
    new_limit().slow_down()
    assert wait(new_limit(), clock) == 20


def test_a_clock_set_back_stalls_nobody(new_limit, clock):
    wait(new_limit(), clock)
    new_limit().slow_down()
    clock.now -= 3600
    assert wait(new_limit(), clock) <= 1


def test_requests_made_alone_never_overlap(new_limit):
    def request(_):
        with new_limit(200).permit(alone=True):
            start = time.time()
            time.sleep(0.01)
            return start, time.time()

    with ThreadPoolExecutor(4) as pool:
        spans = sorted(pool.map(request, range(8)))
    assert all(following[0] - span[1] >= 0.0049 for span, following in pairwise(spans))


def test_a_killed_holder_leaves_the_state_usable(tmp_path):
    script = """
import pathlib, sys, time
from triptych.tasks.sources.network.shared_state import StateFile
path = pathlib.Path(sys.argv[1])
with StateFile(path).hold():
    path.write_text('{"last_req')
    print(flush=True)
    time.sleep(60)
"""
    with subprocess.Popen([sys.executable, "-c", script, tmp_path / "rate_limit"], stdout=subprocess.PIPE) as holder:
        holder.stdout.readline()
        holder.kill()
    with StateFile(tmp_path / "rate_limit").hold() as state:
        assert state == {}
