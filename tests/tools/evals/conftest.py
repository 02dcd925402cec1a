import json

import pytest

from support.command import copydesk


@pytest.fixture
def as_json():
    """Run `copydesk eval`, and return its exit code and its JSON."""

    def run(*arguments):
        ran = copydesk("eval", *arguments, "--format", "json")
        return ran.code, json.loads(ran.out)

    return run
