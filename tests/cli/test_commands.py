import io
import sqlite3
import subprocess
import sys
from pathlib import Path

import pytest

from copydesk.engine import loop
from copydesk.policy import Policy
from copydesk.policy.workspace import Workspace
from copydesk.store import database
from support.command import copydesk
from support.shared import REPO

FIXABLE = "It's worth noting that the hall is open. The roof was mended in the spring by hand.\n"
FIXED = "The hall is open. The roof was mended in the spring by hand.\n"


def write(name, text=FIXABLE):
    path = Path(name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")
    return path


def test_the_samples_are_fixed_halted_and_left_alone():
    assert copydesk("init").code == 0
    ran = copydesk("run", "articles", "--format", "json")
    by_name = {Path(article["path"]).stem: article for article in ran.articles}
    fixed, halted, clean = (by_name[n] for n in ("seed-library", "cycle-lanes", "bell-ringers"))
    assert ran.code == 1
    assert fixed["outcome"] == "passed" and fixed["scores"][0] < 0.9
    assert (clean["outcome"], clean["edits"], clean["findings"]) == ("passed", [], [])
    assert halted["outcome"] == "halted"
    assert Path(halted["output"]).parent == Path.cwd() / ".copydesk/runs" / halted["run_id"]
    assert not Path("revised/articles/cycle-lanes.md").exists()
    assert Path(fixed["output"]) == Path.cwd() / "revised/articles/seed-library.md"


def test_a_halt_under_rules_gives_the_command_that_hands_it_to_a_model():
    copydesk("init")
    out = copydesk("run", "articles/cycle-lanes.md").out
    assert "need rewriting" in out and "copydesk run --engine models articles/cycle-lanes.md" in out


def test_the_commented_policy_is_the_default_one_and_init_overwrites_nothing():
    copydesk("init")
    assert Workspace.find().policy == Policy()
    write("policy.yaml", "engine: models\n")
    copydesk("init")
    assert Path("policy.yaml").read_text() == "engine: models\n"


def test_the_repository_is_the_workspace_that_init_makes():
    copydesk("init")
    for path in filter(Path.is_file, Path().rglob("*")):
        assert (REPO / path).read_bytes() == path.read_bytes(), f"copy {path} from `copydesk init`"


def test_check_reads_like_a_compiler_and_stores_nothing():
    ran = copydesk("check", write("a.md", f"# Hall\n\nGo in. {FIXABLE}"))
    assert ran.out.startswith("a.md:3:8: ")
    assert "“It's worth noting that the”" in ran.out
    assert [path.name for path in Path().iterdir()] == ["a.md"]


def test_an_article_can_come_from_standard_input(monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(FIXABLE.encode())))
    [result] = copydesk("run", "-", "--format", "json").articles
    assert Path(result["output"]).read_text() == FIXED


def test_gates_that_are_left_out_are_skipped():
    [result] = copydesk("check", write("a.md"), "--gates", "tells", "--format", "json").articles
    assert result["gates"]["judge"]["status"] == "skipped"


def test_diff_shows_the_change_and_out_chooses_the_folder():
    ran = copydesk("run", write("posts/a.md"), "--diff", "--out", "done")
    assert f"-{FIXABLE}+{FIXED}" in ran.out
    assert Path("done/posts/a.md").read_text() == FIXED


def test_inputs_with_one_name_never_share_an_output(monkeypatch):
    sources = [write(f"{folder}/a.md").resolve() for folder in ("x", "y", "desk/x", "desk/y")]
    monkeypatch.chdir("desk")
    results = copydesk("run", *sources, "--format", "json").articles
    assert len({result["output"] for result in results}) == 4


def test_a_folder_run_does_not_revise_its_own_output():
    write("a.md")
    copydesk("run", ".")
    assert [r["path"] for r in copydesk("run", ".", "--format", "json").articles] == ["a.md"]


def test_out_never_lands_on_a_source():
    ran = copydesk("run", write("a.md"), "--out", ".")
    assert (ran.code, Path("a.md").read_text()) == (2, FIXABLE)


def test_write_replaces_a_passed_source_and_keeps_its_permissions():
    path = write("a.md")
    path.chmod(0o640)
    assert copydesk("run", path, "--write").code == 0
    assert (path.read_text(), path.stat().st_mode & 0o777) == (FIXED, 0o640)


def test_write_leaves_a_read_only_source_alone():
    write("a.md").chmod(0o444)
    assert (copydesk("run", "a.md", "--write").code, Path("a.md").read_text()) == (2, FIXABLE)


def test_a_link_in_the_output_folder_is_not_written_through():
    Path("revised").mkdir()
    Path("revised/a.md").symlink_to(write("other.md", "Mine.").resolve())
    copydesk("run", write("a.md"))
    assert (Path("other.md").read_text(), Path("revised/a.md").read_text()) == ("Mine.", FIXED)


def test_linked_folders_are_followed_but_not_round_in_circles():
    write("elsewhere/a.md")
    Path("posts").mkdir()
    Path("posts/more").symlink_to("../elsewhere")
    Path("elsewhere/back").symlink_to("../posts")
    results = copydesk("check", "posts", "--format", "json").articles
    assert [result["path"] for result in results] == ["posts/more/a.md"]


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such names")
def test_a_file_name_that_is_not_utf8_stops_no_other_article():
    write("posts/caf\udce9.md"), write("posts/a.md")
    ran = copydesk("run", "posts", "--format", "json")
    assert [result["outcome"] for result in ran.articles] == ["passed", "error"]
    assert "rename it" in ran.err


def test_write_leaves_a_halted_source_alone():
    text = f"{FIXABLE}\nThe vote is on [insert date here].\n"
    assert copydesk("run", write("a.md", text), "--write").code == 1
    assert Path("a.md").read_text() == text


def test_write_leaves_a_source_that_changed_meanwhile(monkeypatch):
    revise = loop.revise

    def while_somebody_types(*arguments):
        write("a.md", "A newer draft.\n")
        return revise(*arguments)

    monkeypatch.setattr(loop, "revise", while_somebody_types)
    ran = copydesk("run", write("a.md"), "--write", "--format", "json")
    assert (ran.code, Path("a.md").read_text()) == (2, "A newer draft.\n")
    assert Path(ran.articles[0]["output"]).read_text() == FIXED


def test_history_and_show_give_back_what_run_gave():
    assert copydesk("history", "--format", "json").articles == []
    [first] = copydesk("run", write("a.md"), "--format", "json").articles
    [second] = copydesk("run", write("b.md"), "--format", "json").articles
    assert copydesk("history", "--format", "json").articles == [second, first]
    assert copydesk("history", "a.md", "--format", "json").articles == [first]
    assert copydesk("show", first["run_id"], "--format", "json").articles == [first]
    assert f"+{FIXED}" in copydesk("show", first["run_id"][-8:], "--diff").out


def test_one_bad_file_does_not_stop_the_others():
    ran = copydesk("run", "missing.md", write("a.md"), "--format", "json")
    assert (ran.code, [r["outcome"] for r in ran.articles]) == (2, ["error", "passed"])
    assert ran.articles[0]["reasons"][0]["code"] == "bad_input"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["run", "missing.md"], "missing.md: no such file"),
        (["check", "x" * 300], "cannot be read"),
        (["check", "empty"], "empty: holds no articles"),
        (["check"], "name a file"),
        (["run", "a.md", "--engine", "models"], "a.md: ANTHROPIC_API_KEY is not set"),
        (["run", "a.md", "--gates", "vibes"], "--gates takes"),
        (["run", "a.md", "--policy", "nowhere.yaml"], "nowhere.yaml: no such file"),
        (["run", "a.md", "--difff"], "unknown option --difff"),
        (["show", "nope"], "no run has the id nope"),
    ],
)
def test_bad_input_gets_one_line_and_exit_two(arguments, cause):
    write("a.md")
    Path("empty").mkdir()
    ran = copydesk(*arguments)
    assert (ran.code, ran.out, len(ran.err.splitlines())) == (2, "", 1)
    assert cause in ran.err


def test_a_locked_store_is_named_and_works_again_once_free(monkeypatch):
    monkeypatch.setattr(database, "LOCK_WAIT_SECONDS", 0.05)
    copydesk("run", write("a.md"))
    other = sqlite3.connect(".copydesk/copydesk.db")
    other.execute("BEGIN EXCLUSIVE")
    ran = copydesk("run", "a.md")
    other.close()
    assert (ran.code, len(ran.err.splitlines())) == (2, 1)
    assert "copydesk.db: the store is locked" in ran.err
    assert copydesk("run", "a.md").code == 0


def test_a_damaged_store_is_named_and_left_as_it_is():
    store = write(".copydesk/copydesk.db", "Not a database. " * 20)
    ran = copydesk("run", write("a.md"))
    assert (ran.code, store.read_text()) == (2, "Not a database. " * 20)
    assert "copydesk.db" in ran.err


def test_control_characters_cannot_drive_the_terminal():
    path = write("a\x1b[2J.md", FIXABLE.replace("open", "\x1b]0;title\x07open\x9b\u202e"))
    ran = copydesk("run", path, "--diff")
    assert "\\x1b]0;title" in ran.out
    assert not set(ran.out + ran.err) & set("\x1b\x07\x9b\u202e")


def test_a_keyless_run_imports_nothing_slow():
    slow = "{'prefect', 'anthropic', 'numpy', 'PIL', 'httpx2', 'trafilatura'}"
    program = "import sys; from copydesk_cli.main import main; main(['run', 'a.md'])"
    write("a.md")
    check = f"{program}; sys.exit(' '.join({slow} & set(sys.modules)) or 0)"
    done = subprocess.run([sys.executable, "-c", check], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


def test_ctrl_c_says_how_to_carry_on(monkeypatch):
    def interrupt(*arguments, **options):
        raise KeyboardInterrupt

    monkeypatch.setattr("copydesk.Copydesk.select", interrupt)
    ran = copydesk("run", "a.md")
    assert (ran.code, "run the same command again" in ran.err) == (130, True)
