import logging
import os

import pytest

from support.prefect_server import prefect_environment, running_prefect_server
from support.product import LOOPBACK_ONLY, Product
from support.warehouse import new_store


def pytest_configure():
    """Studies that run in this process are kept on this machine too."""
    os.environ.update(LOOPBACK_ONLY)


def pytest_make_parametrize_id(val, argname):
    """Bytes stay out of tests' names: gzip and zip hold the time, and parallel workers must agree on the names."""
    return argname if isinstance(val, bytes) else None


@pytest.fixture(scope="session")
def prefect_api(tmp_path_factory):
    with running_prefect_server(tmp_path_factory.mktemp("prefect")) as api:
        yield api


@pytest.fixture
def triptych(tmp_path):
    """The command line of a user who has no Prefect server."""
    return Product(tmp_path)


@pytest.fixture
def make_served(tmp_path, prefect_api):
    def make(name):
        product = Product(tmp_path / name, prefect_api)
        product.env |= prefect_environment(tmp_path / "prefect")
        return product

    return make


@pytest.fixture
def served(make_served):
    """The command line of a user whose Prefect server is running."""
    return make_served("served")


@pytest.fixture
def store(tmp_path):
    """The store that the `triptych` fixture uses too."""
    return new_store(tmp_path / "data")


@pytest.fixture
def messages(caplog):
    """What Triptych logs. Its logger may have been told not to propagate, so `caplog` alone would miss that."""
    logger = logging.getLogger("triptych")
    logger.addHandler(caplog.handler)
    with caplog.at_level(logging.INFO, "triptych"):
        yield caplog
    logger.removeHandler(caplog.handler)
