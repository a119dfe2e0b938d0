import pytest

from support.curation import copy_of, fill
from support.news import stories
from support.warehouse import new_store
from triptych.warehouse.publishing import publish


@pytest.fixture(scope="session")
def twelve_events(tmp_path_factory):
    store = new_store(tmp_path_factory.mktemp("twelve-events"))
    fill(store, stories(12))
    publish(store)
    return store


@pytest.fixture
def store(twelve_events, tmp_path):
    """With twelve events, from 20 to 31 March."""
    return copy_of(twelve_events, tmp_path / "data")
