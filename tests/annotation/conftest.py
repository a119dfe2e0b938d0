import pytest

from support.annotation import approve_sample
from support.browser import Pages
from support.curation import copy_of
from support.warehouse import new_store


@pytest.fixture(scope="session")
def approved_sample(tmp_path_factory):
    store = new_store(tmp_path_factory.mktemp("approved-sample"))
    return store, approve_sample(store)


@pytest.fixture
def store(approved_sample, tmp_path):
    """With one triplet, which Cy has approved."""
    return copy_of(approved_sample[0], tmp_path / "data")


@pytest.fixture
def triplet(approved_sample):
    return approved_sample[1]


@pytest.fixture
def pages(store):
    with Pages(store) as running:
        yield running


@pytest.fixture
def address(pages):
    return pages.address
