import pytest

from copydesk import Copydesk
from review.helpers import run
from support.newsroom import HALTS, set_policy


@pytest.fixture(autouse=True)
def _policy(_in_an_empty_folder):
    set_policy()


@pytest.fixture
def desk(_policy):
    with Copydesk.open() as desk:
        yield desk


@pytest.fixture
def halted():
    """A halted run of articles/a.md, with one edit and one open finding."""
    return run(HALTS)
