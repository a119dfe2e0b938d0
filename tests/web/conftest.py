import pytest

from support.browser import Pages, chromium
from support.curation import copy_of, fill
from support.news import stories
from support.warehouse import new_store


@pytest.fixture(scope="module")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture(scope="session")
def eight_events(tmp_path_factory):
    store = new_store(tmp_path_factory.mktemp("eight-events"))
    fill(store, stories(8))
    return store


@pytest.fixture
def store(eight_events, tmp_path):
    """With eight events in its queue."""
    return copy_of(eight_events, tmp_path / "data")


@pytest.fixture
def pages(store):
    with Pages(store) as running:
        yield running


@pytest.fixture
def address(pages):
    return pages.address
