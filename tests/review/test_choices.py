import io
from pathlib import Path

import pytest

from copydesk.article.edits import replay
from copydesk.core.result import Edit
from support.command import copydesk
from support.correcting import models_that_correct
from support.desk import checks_for, deduction
from support.model_server import ModelServer
from support.newsroom import (
    FIXABLE,
    HALTS,
    PASSES,
    PLAIN,
    ask,
    listed,
    revised,
    run_night,
    set_policy,
    write,
)

KEPT = HALTS.replace("alight from", "leave")


def quotes(article):
    return [finding["quote"] for finding in article["findings"]]


def test_show_numbers_edits_and_findings(run_id):
    shown = copydesk("show", run_id).out
    assert "edit 1  “alight from” → “leave”" in shown
    assert "house-jargon, voice] (finding 1)" in shown


def test_an_undone_edit_is_never_made_again_by_run_batch_or_check():
    run_id = ask("run", write("a.md", PASSES))["run_id"]
    assert ask("review", run_id, "--undo", 1)["outcome"] == "passed"
    assert revised("a.md").read_text() == PASSES
    longer = f"# The ferry\n\nIt rained all week.\n\n{PASSES.replace('at six', 'at dawn')}"
    write("a.md", longer)
    assert run_night()[1]["a.md"].edits == ask("run", "articles/a.md")["edits"] == []
    assert revised("a.md").read_text() == longer
    checked = ask("check", "articles/a.md")
    assert (quotes(checked), "waived" in checked["notes"][0]) == ([], True)


def test_a_waiver_holds_for_one_place_in_one_article():
    text = f"{PASSES}\nDogs and their owners must alight from the stern, after everybody else.\n"
    copydesk("review", ask("run", write("a.md", text))["run_id"], "--undo", 2)
    assert [f["line"] for f in ask("check", "articles/a.md")["findings"]] == [4]
    assert len(quotes(ask("check", write("b.md", text)))) == 2
    assert quotes(ask("check", write("a.md", PASSES))) == ["alight from"]


def test_waivers_can_be_cleared(run_id):
    copydesk("review", run_id, "--undo", 1, "--waive", 1)
    assert quotes(ask("check", "articles/a.md")) == []
    assert copydesk("review", run_id, "--clear-waivers").code == 0
    assert quotes(ask("check", "articles/a.md")) == ["alight from", "water taxi"]
    assert ask("batch")["outcome"] == "halted"


def test_a_run_that_replaced_its_source_can_be_reviewed_once_the_draft_is_back():
    run_id = ask("run", write("a.md", PASSES), "--write")["run_id"]
    assert "--round 0 --write" in copydesk("review", run_id, "--undo", 1).err
    copydesk("restore", run_id, "--round", 0, "--write")
    assert ask("review", run_id, "--undo", 1)["edits"] == []


def test_undoing_an_edit_that_a_later_round_rewrote_brings_back_the_first_words():
    flaws = {"old ramp": (30, "worn slope"), "the worn slope": (20, "the jetty")}

    def script(request):
        quote = next((quote for quote in flaws if quote in request.text), None)
        if request.wants == {"deductions"}:
            return {"deductions": [deduction(quote, flaws[quote][0])] if quote else []}
        if request.wants == {"checks"}:
            return checks_for(request.text)
        return {"replacements": [{"id": 1, "text": flaws[quote][1]}]}

    with ModelServer(script, api="openai") as server:
        set_policy(**server.policy_data(judge={"runs": 1}))
        run = ask("run", write("a.md", PASSES), "--gates", "judge")
        assert [edit["round"] for edit in run["edits"]] == [1, 2]
        new = ask("review", run["run_id"], "--undo", 1)
    assert (new["outcome"], revised("a.md").read_text()) == ("passed", PASSES)
    assert "Edit 2" in new["notes"][0]


def test_the_edits_that_are_left_still_lead_from_the_source_and_can_be_undone_later(run_id):
    new = ask("review", run_id, "--waive", 1)
    assert (new["outcome"], quotes(new), listed("queue")) == ("passed", [], [])
    assert replay(HALTS, map(Edit.model_validate, new["edits"])) == revised("a.md").read_text()
    assert revised("a.md").read_text() == KEPT
    assert ask("review", new["run_id"], "--undo", 1)["outcome"] == "passed"
    assert revised("a.md").read_text() == HALTS


def test_an_edit_is_reworded_and_a_finding_fixed_in_the_words_given(run_id):
    new = ask("review", run_id, "--reword", "1=get off", "--fix", "1=bus")
    assert new["outcome"] == "passed"
    expected = HALTS.replace("alight from", "get off").replace("water taxi", "bus")
    assert revised("a.md").read_text() == expected


def test_a_rewording_is_graded_but_not_edited_again(run_id):
    new = ask("review", run_id, "--reword", "1=all alight from", "--approve")
    assert (new["outcome"], quotes(new)) == ("approved", ["alight from", "water taxi"])
    assert "Cyclists all alight from the" in revised("a.md").read_text()


def test_a_waived_finding_is_kept_from_the_judge_and_costs_no_second_panel():
    def script(request):
        if request.wants == {"deductions"}:
            return {"deductions": [deduction("two crates of eggs", 20)]}
        return {"replacements": []}

    with ModelServer(script, api="openai") as server:
        set_policy(**server.policy_data(judge={"runs": 1}))
        run_id = ask("run", write("a.md", PLAIN), "--gates", "judge")["run_id"]
        made = len(server.requests)
        new = ask("review", run_id, "--waive", 1)
        assert (new["outcome"], new["usage"]["calls"], len(server.requests)) == ("passed", 0, made)

        server.script = lambda request: {"deductions": [deduction("crates of eggs on board", 20)]}
        assert ask("run", "articles/a.md", "--gates", "judge")["outcome"] == "passed"
    assert server.requests[-1].text == server.requests[0].text


@pytest.fixture
def correcting():
    with models_that_correct("£2.4 million", "£4.2 million", "The new ramp cost £4.2 million."):
        yield


def test_an_undone_correction_is_not_made_again_and_never_looks_like_a_pass(correcting):
    write("notes.txt", f"{PLAIN}\nThe new ramp cost £4.2 million.\n")
    text = f"---\nsources: [notes.txt]\n---\n\n{PLAIN}\nThe new ramp cost £2.4 million.\n"
    run = ask("run", write("a.md", text))
    assert [edit["after"] for edit in run["edits"]] == ["£4.2 million"]
    for command in (
        ["review", run["run_id"], "--undo", 1],
        ["batch"],
        ["run", "articles/a.md"],
        ["check", "articles/a.md"],
    ):
        ran = copydesk(*command, "--format", "json")
        (result,) = ran.articles
        assert (ran.code, result["outcome"], result["edits"]) == (0, "approved", [])
        assert result["gates"]["facts"]["status"] == "failed"
        assert "A person waived “£2.4 million”" in result["notes"][-1]
        assert revised("a.md").read_text() == text
    latest = listed("history")[0]
    assert "verruled by a person" in Path(latest["report"]).read_text()
    assert (copydesk("review", latest["run_id"], "--reject").code, listed("queue")) == (2, [])


def test_a_waived_hard_fail_is_approved_and_its_edits_can_still_be_undone():
    text = f"{PASSES}\nIt opens on [INSERT DATE].\n"
    approved = ask("review", ask("run", write("a.md", text))["run_id"], "--waive", 1)
    assert (approved["outcome"], approved["gates"]["tells"]["status"]) == ("approved", "failed")
    assert ask("review", approved["run_id"], "--undo", 1)["outcome"] == "approved"
    assert revised("a.md").read_text() == text


def test_a_pass_with_waived_points_says_so_in_its_first_line(run_id):
    headline = copydesk("review", run_id, "--waive", 1).out.splitlines()[0]
    assert "passed" in headline
    assert "1 waived by a person" in headline


def test_what_is_waived_in_one_piped_article_is_still_raised_in_the_next(monkeypatch):
    def piped(command):
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(PLAIN.encode())))
        return ask(command, "-")

    set_policy(checks={"sections": ["Fares", "Times"]})
    second = ask("review", piped("run")["run_id"], "--waive", 1)
    assert ask("review", second["run_id"], "--waive", 1)["outcome"] == "approved"
    assert quotes(piped("check")) == quotes(piped("run")) == [None, None]


def test_a_halt_says_that_an_earlier_version_is_still_delivered():
    run_id = ask("run", write("a.md", PASSES))["run_id"]
    halted = ask("review", run_id, "--reword", "1=use as a water taxi")
    assert halted["outcome"] == "halted"
    assert "earlier version in revised/articles/a.md" in halted["notes"][-1]


def test_a_missing_section_can_be_waived_though_it_has_no_quote():
    set_policy(checks={"sections": ["Fares", "Times"]})
    halted = ask("run", write("a.md", PLAIN))
    assert quotes(halted) == [None, None]
    assert ask("review", halted["run_id"], "--waive", 1)["findings"] == halted["findings"][1:]


@pytest.mark.parametrize(
    ("typed", "outcome", "text"),
    [
        ("u\nw\ng\n", "passed", HALTS),
        ("r\nget off\n\na\n", "approved", HALTS.replace("alight from", "get off")),
        ("\nr\nbus\n\n", "passed", KEPT.replace("water taxi", "bus")),
        ("done\napprove\n", "approved", KEPT),
        ("k\nk\nr\n", "rejected", None),
        ("", "halted", None),
        ("u\nw\n", "halted", None),
        ("u\nq\n", "halted", None),
        ("x\nk\nk\na\n", "halted", None),
        ("\n\n\n", "halted", None),
    ],
)
def test_stepping_through_applies_only_what_is_confirmed(run_id, monkeypatch, typed, outcome, text):
    monkeypatch.setattr("sys.stdin", io.StringIO(typed))
    assert ask("review", run_id)["outcome"] == outcome
    assert (revised("a.md").read_text() if revised("a.md").exists() else None) == text


def test_answers_that_cannot_be_applied_are_given_back_as_flags(monkeypatch):
    run_id = ask("run", write("a.md", f"{HALTS}\nThe café is shut.\n", "cp1252"))["run_id"]
    monkeypatch.setattr("sys.stdin", io.StringIO("r\nget off\nr\nŁódź bus\ng\n"))
    ran = copydesk("review", run_id)
    assert ran.code == 2
    assert f"review {run_id} --reword '1=get off' --fix '1=Łódź bus'" in ran.err


def test_choices_on_the_same_words_are_refused_by_number():
    first = ask("run", write("a.md", PASSES))["run_id"]
    run_id = ask("review", first, "--reword", "1=use as a water taxi")["run_id"]
    assert "finding 1 is on words" in copydesk("review", run_id, "--undo", 1, "--fix", "1=go").err


def test_stepping_shows_each_edit_in_its_sentence(run_id, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO())
    assert f"was     {FIXABLE[:40]}" in copydesk("review", run_id).err


def test_any_version_can_be_restored_but_never_over_a_file_unasked(run_id):
    assert copydesk("restore", run_id, "--round", 0, "--out", "first.md").code == 0
    assert Path("first.md").read_text() == HALTS
    for flags in (
        ["--out", "articles/a.md"],
        ["--out", "first.md"],
        ["--round", 7],
        ["--round", 10**30],
    ):
        assert copydesk("restore", run_id, *flags).code == 2
    assert Path("articles/a.md").read_text() == Path("first.md").read_text() == HALTS


def test_restoring_over_the_source_saves_what_was_there(run_id):
    write("a.md", PLAIN)
    assert copydesk("restore", run_id, "--write").code == 0
    (saved,) = Path(".copydesk/runs", run_id).glob("replaced-*")
    assert (Path("articles/a.md").read_text(), saved.read_text()) == (KEPT, PLAIN)
