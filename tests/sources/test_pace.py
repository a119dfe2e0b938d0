import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise

import pytest

from triptych.tasks.sources.network import pace as pace_module
from triptych.tasks.sources.network.pace import Pace
from triptych.tasks.sources.network.shared_state import StateFile


class Clock:
    now = 1_000_000.0

    def time(self):
        return self.now

    def sleep(self, seconds):
        self.now += max(seconds, 1e-6)


@pytest.fixture
def clock(monkeypatch):
    monkeypatch.setattr(pace_module, "time", Clock())
    return pace_module.time


@pytest.fixture
def new_pace(tmp_path):
    return lambda rate=2: Pace(rate, StateFile(tmp_path / "new" / "pace.json"))


def wait(pace, clock):
    before = clock.now
    with pace.permit():
        return round(clock.now - before, 1)


def test_separate_runs_share_one_rate(new_pace, clock):
    assert [wait(new_pace(), clock) for _ in range(4)] == [0, 0.5, 0.5, 0.5]


def test_refusals_slow_everyone_and_the_rate_recovers(new_pace, clock):
    for _ in range(3):
        clock.sleep(1)
        wait(new_pace(), clock)
        new_pace().slow_down()
        new_pace().slow_down()  # Refused together with the first.
    waits = [wait(new_pace(), clock) for _ in range(100)]
    assert 3 < waits[0] <= 4
    assert waits == sorted(waits, reverse=True)
    assert waits[-1] == 0.5


def test_retries_are_a_second_apart_at_any_rate_that_a_public_server_allows(new_pace):
    assert [new_pace(rate).beat for rate in (0.1, 2, 500, 1000)] == [1, 1, 1, 0.002]


def test_a_pause_holds_everyone(new_pace, clock):
    new_pace().slow_down(20)
    new_pace().slow_down()
    assert wait(new_pace(), clock) == 20


def test_a_clock_set_back_stalls_nobody(new_pace, clock):
    wait(new_pace(), clock)
    new_pace().slow_down()
    clock.now -= 3600
    assert wait(new_pace(), clock) <= 1


def test_requests_made_alone_never_overlap(new_pace):
    def request(_):
        with new_pace(200).permit(alone=True):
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
    with subprocess.Popen([sys.executable, "-c", script, tmp_path / "pace"], stdout=subprocess.PIPE) as holder:
        holder.stdout.readline()
        holder.kill()
    with StateFile(tmp_path / "pace").hold() as state:
        assert state == {}
