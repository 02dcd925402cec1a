import json
from pathlib import Path

import pytest

from copydesk.gates.facts.verifiers.rules import RulesVerifier
from copydesk.tools.evals.facts import Judged, judge_row, read_rows, score
from support.command import copydesk
from support.model_server import ModelServer
from support.shared import SHARED, needs_shared

COST = "The bridge cost £4.2 million."


def write_rows(*claims):
    rows = (
        {"id": f"r{n}", "claim": claim, "evidence": [{"url": "", "text": COST}], "label": label}
        for n, (claim, label) in enumerate(claims)
    )
    Path("rows.jsonl").write_text("\r\n".join(map(json.dumps, rows)), encoding="utf-8-sig")


def test_a_wrong_verdict_counts_against_both_classes_and_an_abstention_only_as_a_miss():
    pairs = [
        ("supported", "supported"),
        ("supported", "unsupported"),
        ("refuted", "supported"),
        ("unsupported", "unsupported"),
    ]
    result = score([Judged(id=1, label=label, verdict=verdict) for label, verdict in pairs])
    assert [result[name] for name in ("score", "always_abstaining", "refuted_passed")] == [
        0.625,
        0.625,
        1,
    ]
    assert {
        name: (row["precision"], row["recall"]) for name, row in result["verdicts"].items()
    } == {
        "supported": (0.5, 0.5),
        "refuted": (None, 0),
        "unsupported": (1, 1),
    }


def test_the_command_prints_each_rows_verdict_or_a_table():
    write_rows((COST, "supported"), ("The bridge cost £9m.", "refuted"), ("It is red.", None))
    rows = json.loads(copydesk("eval", "facts", "rows.jsonl", "--format", "json").out)["rows"]
    assert [(row["id"], row["verdict"]) for row in rows] == [
        ("r0", "supported"),
        ("r1", "refuted"),
        ("r2", "unsupported"),
    ]
    ran = copydesk("eval", "facts", "rows.jsonl")
    assert ran.code == 0
    assert "Score 1.000; always abstaining scores 0.500" in ran.out


def test_it_scores_the_model_when_the_policy_uses_one():
    write_rows(("Taxpayers put £4.2m into the bridge.", "supported"))
    with ModelServer(lambda _: {"quotes": [COST], "why": "", "verdict": "supported"}) as server:
        Path("policy.yaml").write_text(server.policy_yaml())
        result = json.loads(copydesk("eval", "facts", "rows.jsonl", "--format", "json").out)
    assert (result["score"], result["usage"]["calls"]) == (1, 1)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "rows.jsonl: has no rows"),
        ('\n{"id": 1}', "rows.jsonl:2: claim"),
        ("{", "rows.jsonl:1:"),
    ],
)
def test_a_bad_file_gets_one_line(text, message):
    Path("rows.jsonl").write_text(text)
    ran = copydesk("eval", "facts", "rows.jsonl")
    (line,) = ran.err.splitlines()
    assert ran.code == 2
    assert message in line


@pytest.mark.slow
@needs_shared
def test_the_rules_pass_no_refuted_claim_of_vitaminc():
    rows = read_rows(SHARED / "facts" / "vitaminc.jsonl")
    result = score([judge_row(row, RulesVerifier()) for row in rows])
    assert result["refuted_passed"] == 0
    assert result["score"] >= result["always_abstaining"]
