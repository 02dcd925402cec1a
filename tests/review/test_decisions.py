from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from copydesk.core.errors import BadInput
from copydesk.policy.workspace import Workspace
from copydesk.review import AlreadyDecided, Answer, decide
from copydesk.store import Store
from support.command import copydesk
from support.model_server import ModelServer, error
from support.newsroom import HALTS, PASSES, PLAIN, ask, listed, revised, set_policy, write

KEPT = HALTS.replace("alight from", "leave")


def answer(run_id, *arguments, **fields):
    with Store(Workspace.find()) as store:
        return decide(store, run_id, Answer(*arguments, **fields))


def test_an_empty_queue_creates_no_store():
    assert (copydesk("queue").code, listed("queue")) == (0, [])
    assert not Path(".copydesk").exists()


def test_the_queue_holds_halted_drafts_only(run_id):
    copydesk("run", write("b.md", PASSES))
    assert [article["run_id"] for article in listed("queue")] == [run_id]
    assert copydesk("queue").out.startswith(f"{run_id}  articles/a.md: halted")


def test_approval_delivers_the_kept_text_as_a_decision_and_not_as_a_pass(run_id):
    halted = ask("show", run_id)
    assert copydesk("review", run_id, "--approve", "--note", "Our own word.").code == 0
    approved = ask("show", run_id)
    assert (approved["outcome"], approved["decision"]["note"]) == ("approved", "Our own word.")
    assert all(approved[field] == halted[field] for field in ("score", "gates", "findings"))
    assert Path(approved["output"]) == revised("a.md").absolute()
    assert (revised("a.md").read_text(), Path("articles/a.md").read_text()) == (KEPT, HALTS)
    assert "Our own word." in Path(approved["report"]).read_text()
    assert "Our own word." in copydesk("show", run_id).out
    assert listed("queue") == []


def test_rejection_delivers_nothing(run_id):
    assert ask("review", run_id, "--reject")["outcome"] == "rejected"
    assert (listed("queue"), Path("revised").exists()) == ([], False)


def test_a_decision_applies_once_even_in_a_race(run_id):
    def attempt(action):
        try:
            return answer(run_id, action, text=PLAIN if action == "resubmit" else None)
        except AlreadyDecided:
            return None

    with ThreadPoolExecutor(6) as pool:
        (winner,) = filter(None, pool.map(attempt, ["approve", "reject", "resubmit"] * 2))
    assert listed("history")[0]["outcome"] == winner.outcome
    assert revised("a.md").exists() == (winner.outcome != "rejected")
    late = copydesk("review", run_id, "--approve")
    assert (late.code, "already" in late.err) == (2, True)


@pytest.mark.parametrize("change", [lambda file: file.write_text(PLAIN), Path.unlink])
def test_a_stale_draft_cannot_be_approved_and_closes_as_superseded(run_id, change):
    change(Path("articles/a.md"))
    ran = copydesk("review", run_id, "--approve")
    assert (ran.code, "superseded" in ran.err, revised("a.md").exists()) == (2, True, False)
    assert ask("show", run_id)["outcome"] == "superseded"


@pytest.mark.parametrize("command", ["show {}", "history"])
def test_no_listing_says_that_a_changed_article_still_waits(run_id, command):
    write("a.md", PLAIN)
    assert ask(*command.format(run_id).split())["outcome"] == "superseded"


def test_a_folder_that_is_away_for_a_while_closes_no_review(run_id):
    Path("articles").rename("away")
    assert len(listed("queue")) == 1
    assert copydesk("review", run_id, "--approve").code == 2
    Path("away").rename("articles")
    assert copydesk("review", run_id, "--approve").code == 0


def test_running_a_halted_article_twice_leaves_one_review(run_id):
    newer = ask("run", "articles/a.md")["run_id"]
    assert [article["run_id"] for article in listed("queue")] == [newer]
    assert newer in copydesk("review", run_id, "--approve").err


def test_a_passed_run_needs_no_approval():
    run_id = ask("run", write("a.md", PASSES))["run_id"]
    assert copydesk("review", run_id, "--approve").code == 2
    assert ask("show", run_id)["outcome"] == "passed"


def test_approval_does_not_drop_changes_made_to_the_kept_file(run_id):
    output = Path(ask("show", run_id)["output"])
    output.write_text(PLAIN)
    assert "--resubmit" in copydesk("review", run_id, "--approve").err
    assert ask("review", run_id, "--resubmit", output)["outcome"] == "passed"


def test_resubmitted_text_is_a_new_run_and_never_touches_the_source(run_id):
    Path("mine.md").write_text(PASSES)
    new = ask("review", run_id, "--resubmit", "mine.md", "--note", "Cut the last line.")
    old = ask("show", run_id)
    assert (new["outcome"], new["parent"], new["path"]) == ("passed", run_id, "articles/a.md")
    assert (old["outcome"], old["decision"]["next_run"]) == ("superseded", new["run_id"])
    assert revised("a.md").read_text() == PASSES.replace("alight from", "leave")
    assert Path("articles/a.md").read_text() == HALTS


def test_resubmitted_text_that_halts_again_waits_though_it_differs_from_the_source(run_id):
    new = answer(run_id, "resubmit", text=f"{HALTS}\nThe tide turns at noon.\n")
    assert [article["run_id"] for article in listed("queue")] == [new.run_id]
    assert answer(new.run_id, "approve").outcome == "approved"


@pytest.mark.parametrize("noticed", [False, True])
def test_the_source_itself_may_be_mended_and_resubmitted_once(run_id, noticed):
    source = write("a.md", PLAIN)
    if noticed:
        assert listed("queue") == []
    assert ask("review", run_id, "--resubmit", source)["outcome"] == "passed"
    assert copydesk("review", run_id, "--resubmit", source).code == 2


@pytest.mark.parametrize("sent_with", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("encoding", "newline"),
    [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r\n"), ("cp1252", "\r")],
)
def test_resubmitted_text_takes_the_encoding_and_line_endings_of_the_file(
    encoding, newline, sent_with
):
    cafe = "\nThe café opens at five.\n"
    run_id = ask("run", write("a.md", (HALTS + cafe).replace("\n", newline), encoding))["run_id"]
    answer(run_id, "resubmit", text=(PLAIN + cafe).replace("\n", sent_with))
    assert revised("a.md").read_bytes() == (PLAIN + cafe).replace("\n", newline).encode(encoding)


def test_lines_of_a_file_with_mixed_endings_keep_their_own():
    mixed = PLAIN.replace("\n", "\r\n", 1)
    run_id = ask("run", write("a.md", HALTS.replace(PLAIN, mixed)))["run_id"]
    answer(run_id, "resubmit", text=PLAIN)
    assert revised("a.md").read_bytes() == mixed.encode()


def test_text_that_the_encoding_cannot_store_is_refused_and_saved():
    run_id = ask("run", write("a.md", f"{HALTS}\nThe café is shut.\n", "cp1252"))["run_id"]
    with pytest.raises(BadInput, match=r"Windows-1252.*“Ł”.*line 3.*your text is saved"):
        answer(run_id, "resubmit", text=f"{PLAIN}Łukasz steers.\n")
    (saved,) = Path(".copydesk/runs", run_id).glob("unsent-*")
    assert saved.read_text("utf-8") == f"{PLAIN}Łukasz steers.\n"
    assert len(listed("queue")) == 1


def test_a_resubmission_keeps_the_gates_and_engine_and_an_outage_leaves_the_review_open():
    unquoted = {"category": "voice", "points": 5, "quote": None, "why": "Flat.", "fix": "Cut."}
    with ModelServer(lambda request: {"deductions": [unquoted]}, api="openai") as server:
        set_policy(**server.policy_data(engine="rules", judge={"runs": 1}))
        flags = ("--engine", "models", "--gates", "judge")
        run_id = ask("run", write("a.md", PLAIN), *flags)["run_id"]
        server.script = lambda request: error(400, "invalid_request_error")
        assert answer(run_id, "resubmit", text=PASSES).outcome == "error"
        assert [article["run_id"] for article in listed("queue")] == [run_id]
        server.script = lambda request: {"deductions": []}
        new = answer(run_id, "resubmit", text=PASSES)
    assert (new.outcome, new.engine, new.gates["tells"].status) == ("passed", "models", "skipped")


@pytest.mark.parametrize(
    "flags",
    [
        "--approve --reject",
        "--resubmit missing.md",
        "--undo 2",
        "--undo 0",
        "--undo one",
        "--waive 9",
        "--reword 1",
        "--undo 1 --reword 1=go",
        "--reject --waive 1",
        "--resubmit policy.yaml --undo 1",
    ],
)
def test_a_mistaken_command_gets_one_line_and_changes_nothing(run_id, flags):
    ran = copydesk("review", run_id, *flags.split())
    assert (ran.code, ran.out, ran.err.count("\n")) == (2, "", 1)
    assert [article["outcome"] for article in listed("history")] == ["halted"]


def test_a_moved_workspace_lists_its_files_where_they_are_now(monkeypatch):
    Path("first").mkdir()
    monkeypatch.chdir("first")
    set_policy()
    copydesk("run", write("a.md", HALTS), write("b.md", PASSES))
    monkeypatch.chdir(Path.cwd().rename(Path.cwd().with_name("second")))
    results = [*listed("queue"), *listed("history")]
    files = [Path(result[name]) for result in results for name in ("output", "report")]
    assert len(files) == 6 and all(file.is_absolute() and file.is_file() for file in files)
