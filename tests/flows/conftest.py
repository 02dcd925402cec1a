from contextlib import chdir

import pytest

from support.command import copydesk
from support.newsroom import HALTS, set_policy, write
from support.prefect_server import Serving


@pytest.fixture(scope="session")
def _shared_server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("served").resolve()
    with chdir(folder):
        set_policy()
        assert copydesk("run", write("before-serve.md", HALTS)).code == 1
    with Serving(folder) as serving:
        yield serving


@pytest.fixture
def served(_shared_server, _in_an_empty_folder, monkeypatch):
    """One `copydesk serve` for the tests that leave it running. They work in its folder."""
    monkeypatch.chdir(_shared_server.folder)
    set_policy()
    return _shared_server


@pytest.fixture
def halted(served):
    """Halt an article through the library, which tells Prefect nothing, and await its review."""
    import copydesk

    def halt(name, text=HALTS, encoding="utf-8"):
        assert copydesk.revise(write(name, text, encoding)).outcome == "halted"
        return served.review_of(f"articles/{name}")

    return halt
