"""Whole runs on real articles."""

from pathlib import Path

import pytest

import copydesk
from copydesk.article import Draft
from copydesk.article.edits import replay
from support.command import copydesk as command
from support.shared import SHARED, needs_shared


@pytest.mark.slow
@needs_shared
def test_every_human_article_runs_and_its_edit_log_replays_byte_for_byte():
    ran = command("run", SHARED / "human-articles", "--format", "json")
    results = [copydesk.Result.model_validate(article) for article in ran.articles]
    assert len({result.output for result in results}) == 131
    for result in results:
        assert result.outcome != "error"
        draft = Draft.read(Path(result.path))
        replayed = draft.with_text(replay(draft.text, result.edits))
        assert replayed.to_bytes() == Path(result.output).read_bytes()
