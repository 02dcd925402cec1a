"""Whole runs on small articles that are easy to get wrong.

A case is an article, NAME.md, and NAME.json, which holds `encoding` and any of these keys:

| Key                | What must hold                                      |
|--------------------|-----------------------------------------------------|
| `files`            | These sources are copied beside the article.        |
| `must_flag`        | A finding of `check` overlaps each phrase.          |
| `must_not_flag`    | No finding of `check` overlaps any phrase.          |
| `must_fix`         | After `run`, each phrase occurs less often.         |
| `must_keep`        | After `run`, each string is still there.            |
| `must_not_appear`  | After `run`, none of the strings is there.          |
| `must_not_deliver` | None of the strings is there if the run passed.     |
| `outcome`          | The outcome of `run`.                               |
"""

import json
import re
import shutil
from collections import defaultdict
from pathlib import Path

import pytest

import copydesk
from copydesk.article import Draft
from copydesk.article.edits import replay
from support.shared import REPO

HARD_FILES = sorted((REPO / "tests/data/hard-files").glob("*.json"))
FAULTS = sorted((REPO / "tests/data/faults").glob("*.json"))


def places(phrase, text):
    return [m.span() for m in re.finditer(r"\s+".join(map(re.escape, phrase.split())), text)]


def is_flagged(phrase, text, findings):
    spans = places(phrase, text)
    assert spans, f"the article does not say {phrase!r}"
    return any(f.start < end and start < f.end for f in findings for start, end in spans)


def test_the_cases_are_found():
    assert len(HARD_FILES) == 23
    assert FAULTS


@pytest.mark.parametrize("keys", HARD_FILES + FAULTS, ids=lambda path: path.stem)
def test_an_article_is_flagged_fixed_and_otherwise_untouched(keys):
    case = defaultdict(list, json.loads(keys.read_text(encoding="utf-8")))
    original = keys.with_suffix(".md")
    path = Path(shutil.copy(original, original.name))
    for name in case["files"]:
        shutil.copy(keys.with_name(name), name)
    before = path.read_bytes().decode(case["encoding"])

    findings = [f for f in copydesk.check(path).findings if f.quote]
    assert all(before[f.start : f.end] == f.quote for f in findings)
    assert [p for p in case["must_flag"] if not is_flagged(p, before, findings)] == []
    assert [p for p in case["must_not_flag"] if is_flagged(p, before, findings)] == []

    result = copydesk.revise(path)
    data = Path(result.output).read_bytes()
    after = data.decode(case["encoding"])
    assert after == replay(before, result.edits)
    assert Draft.from_bytes(data, path).encoding == Draft.read(path).encoding
    assert [p for p in case["must_fix"] if len(places(p, after)) >= len(places(p, before))] == []
    assert [kept for kept in case["must_keep"] if kept not in after] == []
    assert [banned for banned in case["must_not_appear"] if banned in after] == []
    offered = (
        before[: f.start] + f.suggestion + before[f.end :]
        for f in findings
        if f.gate == "facts" and f.suggestion
    )
    assert not [
        text for text in offered if any(banned in text for banned in case["must_not_appear"])
    ]
    if result.outcome == "passed":
        assert [wrong for wrong in case["must_not_deliver"] if wrong in after] == []
    if "outcome" in case:
        assert result.outcome == case["outcome"]
    assert path.read_bytes() == original.read_bytes()
