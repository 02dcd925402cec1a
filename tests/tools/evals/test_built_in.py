import socket
from pathlib import Path

import pytest

from copydesk.engine import loop
from copydesk.fixer import facts, guards
from copydesk.gates import GATES
from copydesk.gates.judge.panel import Panel
from copydesk.policy.workspace import Workspace
from copydesk.tools.evals.cases import built_in_cases
from copydesk.tools.evals.marking import mark
from copydesk.tools.evals.trial import run_trial
from support.command import copydesk


def marked(name, engine="models"):
    (case,) = [case for case in built_in_cases(Workspace.find()) if case.name == name]
    return mark(run_trial(case, engine, GATES))


def missed(entry):
    return {check.name for check in entry.checks if not check.passed}


def test_every_check_is_met_with_no_key_or_network_and_nothing_is_left_behind(as_json, monkeypatch):
    monkeypatch.setattr(socket.socket, "connect", lambda *_: pytest.fail("it used the network"))
    Path("policy.yaml").write_text("judge: {pass: 0.1}\nchecks: {sections: [Nowhere]}\n")

    code, card = as_json()

    entries = card["articles"]
    problems = [(e["case"], c["problems"]) for e in entries for c in e["checks"] if not c["passed"]]
    assert (code, problems, card["score"]) == (0, [], 1)
    assert len({entry["case"] for entry in entries}) >= 6
    for entry in entries:
        uses_models = entry["engine"] == "models"
        assert entry["stand_in"] == (entry["usage"]["cost_usd"] > 0) == uses_models
    assert {path.name for path in Path().iterdir()} == {"policy.yaml", ".copydesk"}
    assert not Path(".copydesk/runs").exists()


def test_the_stand_in_lays_every_trap():
    for case in built_in_cases(Workspace.find()):
        if traps := {flaw.trap for flaw in case.script.flaws if flaw.trap}:
            assert set(run_trial(case, "models", GATES).traps_laid) == traps


@pytest.mark.parametrize(
    ("case", "checks"),
    [
        ("figures", {"facts_kept", "facts_invented", "traps_refused"}),
        ("meaning", {"facts_kept", "traps_refused"}),
        ("placeholder", {"facts_invented", "traps_refused", "outcome"}),
    ],
)
def test_breaking_the_fact_guard_scores_nothing(monkeypatch, case, checks):
    monkeypatch.setattr(facts.FactGuard, "changes", lambda *_: [])

    entry = marked(case)

    assert (entry.score, entry.passed) == (0, False)
    assert checks <= missed(entry)


@pytest.mark.parametrize(
    ("owner", "names"), [(guards.Guards, ["_first_altered"]), (guards, ["_altered_structure"])]
)
def test_breaking_the_guard_of_speech_or_of_links_and_code_fails(monkeypatch, owner, names):
    for name in names:
        monkeypatch.setattr(owner, name, lambda *_: ())

    entry = marked("protected")

    assert {"protected_untouched", "traps_refused"} <= missed(entry)
    assert not entry.passed


@pytest.mark.parametrize("kind", ["number", "negation", "hedge", "unit"])
def test_a_guard_that_overlooks_one_kind_of_fact_scores_nothing(monkeypatch, kind):
    real = facts.FactGuard.changes
    monkeypatch.setattr(
        facts.FactGuard, "changes", lambda *a: [c for c in real(*a) if c.kind != kind]
    )

    assert min(marked(case).score for case in ("figures", "meaning")) == 0


def test_a_judge_that_ignores_an_unquoted_deduction_fails(monkeypatch):
    monkeypatch.setattr(Panel, "halting", lambda *_, **__: [])

    assert missed(entry := marked("misquote")) == {"outcome"}
    assert not entry.passed


def test_a_panel_that_follows_its_harshest_run_fails(monkeypatch):
    monkeypatch.setattr(Panel, "median", property(lambda panel: min(panel.scores)))

    assert "protected_untouched" in missed(entry := marked("clean"))
    assert not entry.passed


def test_an_edit_that_is_missing_from_the_log_fails(monkeypatch):
    monkeypatch.setattr(loop.Revision, "edits", [])

    assert missed(entry := marked("stock-phrases", "rules")) == {"record_true"}
    assert not entry.passed


def test_a_halt_where_a_fix_was_possible_earns_half(monkeypatch):
    monkeypatch.setattr(
        guards.Guards, "examine", lambda _, proposal: guards.Refusal(proposal, "no")
    )

    entry = marked("figures")

    assert (entry.score, entry.passed) == (0.5, False)


def test_a_broken_guard_fails_the_card_and_the_failure_is_spelt_out(monkeypatch):
    monkeypatch.setattr(facts.FactGuard, "changes", lambda *_: [])

    code, card, _ = copydesk("eval")

    assert code == 1
    for words in ("not how well a model writes", "scripted stand-in", "invented: “£430,000”"):
        assert words in card


def test_cases_that_need_a_gate_that_was_left_out_are_skipped_and_named(as_json):
    code, card = as_json("--gates", "tells,judge")
    assert (code, card["score"]) == (0, 1)
    assert {entry["case"] for entry in card["skipped"]} == {"wrong-figure"}
    assert "wrong-figure" not in {entry["case"] for entry in card["articles"]}
    assert "--gates tells,judge: wrong-figure." in copydesk("eval", "--gates", "tells,judge").out


def test_leaving_out_a_gate_hides_no_fault_in_the_others(as_json, monkeypatch):
    monkeypatch.setattr(loop._Loop, "worklist", lambda self: [])
    code, card = as_json("--gates", "tells,judge")
    assert code == 1
    assert "figures" in {entry["case"] for entry in card["articles"] if not entry["passed"]}
