import pytest

from copydesk.evidence.web import fetch
from support.web import Site, loopback_resolver


@pytest.fixture(autouse=True)
def _no_real_names(monkeypatch):
    monkeypatch.setattr(fetch, "resolve", loopback_resolver)


@pytest.fixture
def site():
    with Site() as site:
        yield site
