import pytest

from triptych.tasks.sources.network.client import Client
from triptych.tasks.sources.network.rate_limit import RateLimit
from triptych.tasks.sources.network.shared_state import StateFile


@pytest.fixture
def client(tmp_path_factory):
    return Client(RateLimit(10_000, StateFile(tmp_path_factory.mktemp("pace") / "rate_limit.json")))
