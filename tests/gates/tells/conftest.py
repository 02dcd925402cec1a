import pytest

from copydesk.article import Draft
from copydesk.gates import tells
from support.desk import context_for


@pytest.fixture
def grade():
    """Grade text under `rules`, with these keys under `tells`."""
    return lambda text, **keys: tells.grade(Draft(text), context_for(tells=keys))


@pytest.fixture
def rules_in(grade):
    return lambda text, **keys: [finding.rule for finding in grade(text, **keys).findings]


@pytest.fixture
def filler():
    """That many words of plain prose, in short paragraphs."""
    return lambda words: (
        "The ferry left at six. Nobody on the quay had seen it.\n\n" * (words // 12)
    )
