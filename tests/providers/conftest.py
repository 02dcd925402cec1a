import pytest

from copydesk.providers import gateway


@pytest.fixture
def waits(monkeypatch):
    """The waits between attempts, noted instead of slept."""
    noted = []
    monkeypatch.setattr(gateway, "sleep", noted.append)
    return noted


@pytest.fixture(params=["anthropic", "openai"])
def api(request):
    return request.param
