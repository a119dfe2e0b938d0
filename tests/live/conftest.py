import pytest

from support.news_sites import NewsSites


@pytest.fixture
def sites(monkeypatch):
    with NewsSites() as sites:
        for name, value in sites.environment.items():
            monkeypatch.setenv(name, value)
        yield sites
