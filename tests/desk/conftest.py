import pytest

from support.desk_server import opened_desk
from support.newsroom import HALTS, ask, set_policy, write


@pytest.fixture(autouse=True)
def _policy(_in_an_empty_folder, monkeypatch):
    monkeypatch.setenv("COPYDESK_EDITOR", "Ada")
    set_policy()


@pytest.fixture
def run_id():
    """A halted run of articles/a.md, with one edit and one open finding."""
    return ask("run", write("a.md", HALTS))["run_id"]


@pytest.fixture
def desk():
    with opened_desk() as desk:
        yield desk
