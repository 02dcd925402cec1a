import pytest

from support.newsroom import set_policy


@pytest.fixture(autouse=True)
def _policy(_in_an_empty_folder):
    set_policy()
