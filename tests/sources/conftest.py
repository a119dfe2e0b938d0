import pytest

from triptych.tasks.sources.network.client import Client
from triptych.tasks.sources.network.pace import Pace
from triptych.tasks.sources.network.shared_state import StateFile


@pytest.fixture
def client(tmp_path_factory):
    return Client(Pace(10_000, StateFile(tmp_path_factory.mktemp("pace") / "pace.json")))
