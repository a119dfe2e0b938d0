import pytest

from support.curation import copy_of, fill
from support.events import week
from support.warehouse import new_store


@pytest.fixture(scope="session")
def one_week(tmp_path_factory):
    store = new_store(tmp_path_factory.mktemp("one-week"))
    fill(store, week())
    return store


@pytest.fixture
def store(one_week, tmp_path):
    return copy_of(one_week, tmp_path / "data")
