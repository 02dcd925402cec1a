"""Whole runs on awkward files, and on real ones."""

import json
import re
import shutil
from pathlib import Path

import pytest

import copydesk
from copydesk.article import Draft
from copydesk.article.edits import replay
from support.command import copydesk as command
from support.shared import REPO, SHARED, needs_shared

HARD_FILES = sorted((REPO / "tests/data/hard-files").glob("*.md"))


def places(phrase, text):
    return [m.span() for m in re.finditer(r"\s+".join(map(re.escape, phrase.split())), text)]


def test_every_hard_file_is_here():
    assert len(HARD_FILES) == 23


@pytest.mark.parametrize("source", HARD_FILES, ids=lambda path: path.stem)
def test_a_hard_file_is_flagged_fixed_and_otherwise_untouched(source):
    case = json.loads(source.with_suffix(".json").read_text(encoding="utf-8"))
    path = Path(shutil.copy(source, source.name))
    before = path.read_bytes().decode(case["encoding"])

    findings = [f for f in copydesk.check(path).findings if f.quote]
    assert all(before[f.start : f.end] == f.quote for f in findings)
    for phrase in case["must_flag"]:
        spans = places(phrase, before)
        assert any(f.start < end and start < f.end for f in findings for start, end in spans), (
            phrase
        )

    result = copydesk.revise(path)
    data = Path(result.output).read_bytes()
    after = data.decode(case["encoding"])
    assert after == replay(before, result.edits)
    assert Draft.from_bytes(data, path).encoding == Draft.read(path).encoding
    assert [p for p in case["must_fix"] if len(places(p, after)) >= len(places(p, before))] == []
    assert [kept for kept in case["must_keep"] if kept not in after] == []
    assert [banned for banned in case["must_not_appear"] if banned in after] == []
    assert path.read_bytes() == source.read_bytes()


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
