import pytest

from support.news_sites import NewsSites
from triptych.config.outlets import load_outlet
from triptych.tasks.sources.live.site_client import SiteClient, new_connections
from triptych.tasks.sources.network.shared_state import StateFile


@pytest.fixture
def sites(monkeypatch, tmp_path):
    with NewsSites(tmp_path) as sites:
        for name, value in sites.environment.items():
            monkeypatch.setenv(name, value)
        yield sites


@pytest.fixture
def new_site_client(sites, tmp_path):
    """Each client is that of one run, for the outlet at argus.example."""

    def new(rate=2000, **rules):
        outlet = load_outlet("argus", {"argus": {"domains": ["argus.example"]} | rules})
        return SiteClient(outlet, connections, rate, lambda name: StateFile(tmp_path / "state" / name))

    with new_connections("someone@university.example") as connections:
        yield new
