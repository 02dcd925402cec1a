import os
import shutil
import subprocess
from pathlib import Path

import pytest

from copydesk.article import Draft
from copydesk.core.result import GateReport, Result
from copydesk.tools.since import Changes
from support.command import copydesk

pytestmark = pytest.mark.skipif(not shutil.which("git"), reason="needs git")

OLD = "# Pond\n\nIt was dredged by [INSERT NAME].\n\nThe ducks are back.\n\nThe swans are not.\n"
CLEAN, FLAWED = "\nA heron came in May.\n", "\nIt opens on [INSERT DATE].\n"


def git(*arguments):
    author = ("-c", "user.name=Test", "-c", "user.email=test@example.invalid")
    subprocess.run(["git", *author, *arguments], check=True, capture_output=True)


def commit(text, name="pond.md", encoding="utf-8"):
    Path(name).write_bytes(text.encode(encoding))
    git("add", "--", name)
    git("commit", "-m", "Write")


def since(ref="main", path="."):
    return copydesk("check", path, f"--since={ref}", "--format", "json")


def lines(ran):
    return {a["path"]: [finding["line"] for finding in a["findings"]] for a in ran.articles}


@pytest.fixture(autouse=True)
def _repository(monkeypatch):
    for name in [name for name in os.environ if name.startswith("GIT_")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", os.devnull)
    git("init", "-b", "main")
    commit(OLD)


def test_an_old_flaw_does_not_fail_a_clean_change():
    Path("pond.md").write_text(OLD + CLEAN)
    ran = since()
    (article,) = ran.articles
    assert (ran.code, article["outcome"]) == (0, "passed")
    assert article["findings"] == article["reasons"] == []
    assert "Left out: 1 finding" in article["notes"][0]
    assert copydesk("check", ".").code == 1


def test_a_new_flaw_fails_and_is_the_only_one_named():
    Path("pond.md").write_text(OLD + FLAWED)
    ran = since()
    assert (ran.code, lines(ran)) == (1, {"pond.md": [9]})
    assert [reason["message"][:7] for reason in ran.articles[0]["reasons"]] == ["line 9:"]


def test_a_finding_counts_if_any_line_of_its_quote_changed():
    commit("It is important\nto me that swans bite.\n")
    Path("pond.md").write_text("It is important\nto note that swans bite.\n")
    assert lines(since()) == {"pond.md": [1]}


def test_an_unchanged_article_is_not_graded_and_that_is_said():
    commit("", "empty.md")
    ran = since()
    assert (ran.code, ran.articles) == (0, [])
    assert ran.err == "not checked: 2 articles unchanged since main\n"


def test_every_line_of_an_untracked_article_is_new():
    Path("copy.md").write_text(OLD)
    assert lines(since()) == {"copy.md": [3]}


@pytest.mark.parametrize("staged", [True, False])
def test_a_renamed_article_keeps_its_history(staged):
    Path("pond.md").unlink()
    Path("-é mill.md").write_text(OLD + FLAWED)
    if staged:
        git("add", ".")
    assert lines(since()) == {"-é mill.md": [9]}


@pytest.mark.parametrize("was", ["utf-8", "utf-16"])
def test_neither_an_encoding_nor_a_line_ending_changes_a_line(was):
    commit(OLD + CLEAN, encoding=was)
    Path("pond.md").write_bytes((OLD + CLEAN + FLAWED).replace("\n", "\r\n").encode("utf-16"))
    assert lines(since()) == {"pond.md": [11]}


def test_what_main_mended_after_the_branch_left_it_is_not_the_branchs_doing(monkeypatch):
    git("branch", "story")
    commit(OLD.replace("[INSERT NAME]", "the parish"))
    git("switch", "story")
    commit(OLD + FLAWED)
    Path("elsewhere").mkdir()
    monkeypatch.chdir("elsewhere")
    assert lines(since(path="../pond.md")) == {"../pond.md": [9]}


def test_a_finding_about_the_whole_article_is_kept():
    Path("policy.yaml").write_text("checks: {sections: [Sources]}")
    Path("pond.md").write_text(OLD + CLEAN)
    ran = since()
    assert (ran.code, lines(ran)) == (1, {"pond.md": [None]})


@pytest.mark.parametrize("ref", ["nowhere", "--output=written", "--all", "main..main", "^main", ""])
def test_a_bad_ref_is_one_line_and_never_an_option(ref):
    ran = since(ref)
    assert (ran.code, ran.out, len(ran.err.splitlines())) == (2, "", 1)
    assert "--since" in ran.err
    assert not list(Path().glob("written*"))


def test_no_git_no_repository_and_no_file_are_one_line_each(monkeypatch, tmp_path_factory):
    assert since(path="gone.md").err == "copydesk: gone.md: no such file\n"
    assert "standard input has no history" in since(path="-").err
    outside = tmp_path_factory.mktemp("outside") / "a.md"
    outside.write_text(OLD)
    assert "is not in a git repository" in since(path=outside).err
    monkeypatch.setenv("PATH", "")
    ran = since()
    assert (ran.code, len(ran.err.splitlines())) == (2, 1)
    assert "needs git" in ran.err


def test_an_overruled_check_neither_blocks_a_clean_change_nor_passes():
    Path("policy.yaml").write_text("checks: {sections: [Risks]}")
    (run,) = copydesk("run", "pond.md", "--format", "json").articles
    missing = [finding["rule"] for finding in run["findings"]].index("missing-section") + 1
    copydesk("review", run["run_id"], "--waive", missing)
    Path("pond.md").write_text(OLD + CLEAN)
    ran = since(path="pond.md")
    assert (ran.code, ran.articles[0]["outcome"]) == (0, "approved")


@pytest.mark.parametrize(
    ("old", "new", "reported"),
    [
        ("![Map][m]\n\n[m]: https://example.invalid/a.png\n", "![Map][m]\n\n[m]: a.png\n", [3]),
        ("![Map](a.png)\n", "![Map](a.png)\n\n<img alt=Again src=a.png>\n", [3]),
        ("![Map](a.png)\n", "![Map](a.png)\n\nSee `data.png` and `old/a.png`.\n", []),
    ],
)
def test_an_image_counts_as_changed_where_a_changed_line_names_it(old, new, reported):
    commit(f"# Pond\n\n{old}")
    Path("pond.md").write_text(f"# Pond\n\n{new}")
    ran = since()
    assert (ran.code, lines(ran)) == (len(reported), {"pond.md": reported})


def test_a_dead_link_counts_as_changed_if_its_definition_did():
    text = "[One][a]\n[Two][b]\n\n[a]: http://a.invalid/old\n[b]: http://a.invalid/{}\n"
    commit(text.format("live"))
    draft = Draft(text.format("typo"), Path("pond.md"))
    fields = {"gate": "facts", "rule": "dead-link", "category": "facts", "why": "404", "fix": ""}
    dead = [draft.finding(link.start, link.end, **fields) for link in draft.layout.links]
    gates = {"facts": GateReport(status="failed")}
    result = Result(path="pond.md", engine="rules", outcome="failed", gates=gates, findings=dead)
    narrowed = Changes("main").narrow(result, draft)
    assert (narrowed.outcome, [f.quote for f in narrowed.findings]) == ("failed", ["[Two][b]"])
