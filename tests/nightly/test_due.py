from pathlib import Path

import pytest

from copydesk.runs import run as running
from support.command import copydesk
from support.model_server import ModelServer, error
from support.newsroom import (
    HALTS,
    PASSES,
    PLAIN,
    ask,
    listed,
    numbered,
    revised,
    run_night,
    set_policy,
    write,
)


def states(summary):
    return [entry.state for entry in summary.entries]


@pytest.mark.usefixtures("either_database")
def test_an_unchanged_article_is_listed_but_not_run_again():
    write("a.md", PASSES)
    write("b.md", HALTS)
    _, first = run_night()
    summary, second = run_night()
    assert [result.outcome for result in first.values()] == ["passed", "halted"]
    assert states(summary) == ["unchanged", "unchanged"]
    assert second == first
    assert len(listed("history")) == 2


def test_an_unchanged_article_costs_nothing():
    numbered(1)
    with ModelServer(lambda request: {"deductions": []}) as server:
        set_policy(**server.policy_data(judge={"runs": 1}))
        first, _ = run_night(gates=("judge",))
        second, results = run_night(gates=("judge",))
    assert (first.usage.calls, len(server.requests)) == (1, 1)
    assert second.usage.tokens == results["0.md"].usage.calls == second.usage.cost_usd == 0
    assert listed("history")[0]["usage"]["calls"] == 1


@pytest.mark.parametrize(
    ("change", "state"),
    [
        (lambda: write("a.md", PLAIN), "ran"),
        (lambda: set_policy(loop={"max_rounds": 2}), "ran"),
        (lambda: set_policy(nightly={"max_cost_usd": 1}), "unchanged"),
        (lambda: Path("articles/a.md").touch(), "unchanged"),
    ],
)
def test_only_what_a_result_depends_on_makes_an_article_due(change, state):
    write("a.md", PASSES)
    run_night()
    change()
    assert states(run_night()[0]) == [state]


@pytest.mark.parametrize(
    "markup",
    [
        "![The quay](quay.png)",
        "![The quay][q]\n\n[q]:\n  quay.png",
        "![[quay.png]]",
        "See [the quay](<quay.png>) and [the ferry](https://example.org).",
        '<img src="quay.png" alt="The quay">',
        '{{< figure src="quay.png" alt="The quay" >}}',
    ],
)
def test_a_file_that_the_body_names_makes_an_article_due_when_it_arrives(markup):
    write("a.md", f"{PLAIN}\n{markup}\n")
    run_night(gates=("images", "judge"))
    write("quay.png", "not a picture")
    assert states(run_night(gates=("images", "judge"))[0]) == ["ran"]


def test_a_runs_files_that_a_power_cut_left_empty_are_written_again():
    write("a.md", HALTS)
    result = run_night()[1]["a.md"]
    for file in (result.output, result.report):
        Path(file).write_bytes(b"")
    assert states(run_night()[0]) == ["unchanged"]
    assert all("water taxi" in Path(file).read_text() for file in (result.output, result.report))


def test_other_gates_make_an_article_due():
    write("a.md", PASSES)
    run_night(gates=("tells",))
    assert states(run_night()[0]) == ["ran"]


@pytest.mark.parametrize(("flag", "outcome"), [("--approve", "approved"), ("--reject", "rejected")])
def test_a_decision_stands_on_later_nights(flag, outcome):
    write("a.md", HALTS)
    copydesk("review", run_night()[1]["a.md"].run_id, flag)
    summary, results = run_night()
    assert (states(summary), results["a.md"].outcome) == (["unchanged"], outcome)
    assert listed("queue") == []


def test_a_resubmitted_text_stands_on_later_nights():
    write("a.md", HALTS)
    Path("mine.md").write_text(PLAIN)
    mine = ask("review", run_night()[1]["a.md"].run_id, "--resubmit", "mine.md")
    assert run_night()[1]["a.md"].run_id == mine["run_id"]
    assert revised("a.md").read_text() == PLAIN


def test_a_deleted_output_is_written_again_and_an_edited_one_is_left_alone():
    write("a.md", PASSES.replace("\n", "\r\n"), "utf-16")
    run_night()
    delivered = revised("a.md").read_bytes()
    revised("a.md").unlink()
    assert states(run_night()[0]) == ["unchanged"]
    assert revised("a.md").read_bytes() == delivered
    revised("a.md").write_text("Mine.")
    run_night()
    assert revised("a.md").read_text() == "Mine."


def test_a_source_that_is_changed_and_changed_back_gets_a_review_again():
    write("a.md", HALTS)
    run_night()
    write("a.md", PLAIN)
    assert listed("queue") == []
    write("a.md", HALTS)
    run_night()
    assert len(listed("queue")) == 1


def test_an_error_is_tried_again_on_the_next_night_but_not_by_another_worker():
    numbered(1)
    with ModelServer(lambda request: error(400, "invalid_request_error")) as server:
        set_policy(**server.policy_data(judge={"runs": 1}))
        assert run_night("monday", ("judge",))[1]["0.md"].outcome == "error"
        server.script = lambda request: {"deductions": []}
        assert run_night("monday", ("judge",))[1]["0.md"].outcome == "error"
        assert run_night("tuesday", ("judge",))[1]["0.md"].outcome == "passed"


def test_bad_articles_stop_no_others(monkeypatch):
    def fingerprint(options, article, real=running.fingerprint):
        if article.draft.path.name == "bug.md":
            raise ZeroDivisionError("a bug")
        return real(options, article)

    monkeypatch.setattr(running, "fingerprint", fingerprint)
    for name, text in {
        "binary.md": "\0\1\2",
        "bug.md": PLAIN,
        "empty.md": "",
        "z.md": PLAIN,
    }.items():
        write(name, text)
    _, results = run_night()
    assert [result.outcome for result in results.values()] == ["error"] * 3 + ["passed"]
    assert "ZeroDivisionError: a bug" in results["bug.md"].reasons[0].message
    assert results["empty.md"].reasons[0].code == "bad_input"


def test_a_file_name_that_cannot_be_stored_gets_one_line():
    ran = copydesk("run", write("caf\udce9.md", PLAIN))
    assert (ran.code, ran.err.count("\n"), "rename it" in ran.err) == (2, 1, True)


def test_a_moved_workspace_keeps_its_results_and_an_edited_output(monkeypatch):
    Path("first").mkdir()
    monkeypatch.chdir("first")
    set_policy()
    write("a.md", PASSES)
    write("b.md", HALTS)
    run_night()
    revised("a.md").write_text(PLAIN)
    monkeypatch.chdir(Path.cwd().rename(Path.cwd().with_name("second")))
    summary, results = run_night()
    assert (states(summary), revised("a.md").read_text()) == (["unchanged"] * 2, PLAIN)
    assert all(Path(r.output).is_file() and Path(r.report).is_file() for r in results.values())
