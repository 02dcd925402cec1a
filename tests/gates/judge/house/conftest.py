from pathlib import Path

import pytest

from copydesk.article import Draft
from copydesk.gates import judge
from copydesk.policy import Policy
from copydesk.policy.workspace import Workspace
from copydesk.scoring.gate import Context


@pytest.fixture
def grade(tmp_path):
    """The judge gate's result for a text, under these house checks."""

    def grade(text, *, policy=None, context=None, **checks):
        workspace = Workspace(tmp_path, Policy.model_validate({"checks": checks, **(policy or {})}))
        return judge.grade(Draft(text, Path("story.md")), Context(workspace, **(context or {})))

    return grade


@pytest.fixture
def broken(grade):
    """Each house finding's rule and quote."""

    def broken(text, **checks):
        return [(f.rule, f.quote) for f in grade(text, **checks).findings if f.category == "house"]

    return broken
