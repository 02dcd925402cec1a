import json

import pytest

from copydesk_cli.main import main


@pytest.fixture
def as_json(capsys):
    """Run `copydesk eval`, and return its exit code and its JSON."""

    def run(*arguments):
        capsys.readouterr()
        code = main(["eval", *arguments, "--format", "json"])
        return code, json.loads(capsys.readouterr().out)

    return run
