"""Where a night's articles come from, what it says, and its use of every core."""

import re
import shutil
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import pytest

from copydesk.api import Article, BadInput, Draft, Selection
from copydesk.core import processes
from copydesk.files import origins
from support.batch_server import BatchServer
from support.command import copydesk
from support.model_server import ModelServer
from support.newsroom import HALTS, PASSES, numbered, revised, run_night, set_policy, write


class Posts(origins.Origin):
    """A site with one post, which is down while a file says so."""

    def name(self, ref):
        return str(ref) if str(ref).startswith("wp:") else None

    def path(self, name):
        return Path("post.md")

    def list(self, folder=None):
        if Path("down").exists():
            raise BadInput("the site does not answer")
        return Selection(articles=["wp:7"])

    def read(self, ref):
        return Article(str(ref), Draft.from_bytes(PASSES.encode(), self.path(ref)), "1")

    def version(self, name):
        return "1"

    def deliver(self, read, data, run_id, to, backup=None):
        Path("delivered").write_bytes(data)
        return origins.Delivered(None)

    def withdraw(self, name, output, is_ours, backup):
        raise NotImplementedError

    overwrite = withdraw


def outcomes(summary):
    return {entry.article: (entry.outcome, entry.state) for entry in summary.entries}


def test_a_night_takes_every_origins_articles_and_one_outage_stops_no_other(monkeypatch):
    monkeypatch.setattr(origins, "ORIGINS", [Posts, *origins.ORIGINS])
    write("a.md", PASSES)
    Path("down").touch()
    ran = copydesk("batch", "--gates", "tells,judge")
    assert (ran.code, revised("a.md").exists()) == (2, True)
    assert "Posts: the site does not answer" in ran.err

    Path("down").unlink()
    assert outcomes(run_night()[0]) == {
        "articles/a.md": ("passed", "unchanged"),
        "wp:7": ("passed", "ran"),
    }
    assert "Cyclists leave the boat" in Path("delivered").read_text()

    shutil.rmtree("articles")
    assert outcomes(run_night()[0]) == {"Files": ("error", "ran"), "wp:7": ("passed", "unchanged")}


def test_a_rejection_outlasts_the_policy_and_a_changed_text_waits_for_a_person():
    write("a.md", HALTS)
    copydesk("review", run_night()[1]["a.md"].run_id, "--reject")
    set_policy(tells={})
    assert outcomes(run_night()[0]) == {"articles/a.md": ("rejected", "unchanged")}
    write("a.md", PASSES)
    assert [reason.code for reason in run_night()[1]["a.md"].reasons] == ["rejected_before"]
    assert not revised("a.md").exists()


def test_a_file_that_cannot_be_read_is_in_the_queue_until_it_is_mended():
    write("broken.md", "\0\1\2")
    copydesk("batch")
    assert "articles/broken.md" in copydesk("queue").out
    write("broken.md", PASSES)
    copydesk("batch")
    assert "broken.md" not in copydesk("queue").out


def test_a_night_of_message_batches_warns_about_retention():
    numbered(1)
    with BatchServer(lambda request: {"deductions": []}) as server:
        set_policy(**server.policy_data(judge={"runs": 1}))
        ran = copydesk("batch", "--gates", "judge")
    assert "outside Zero Data Retention" in ran.err and "no model read" not in ran.out


def test_a_night_says_when_no_role_can_use_message_batches():
    numbered(1)
    with ModelServer(lambda request: {"deductions": []}, api="openai") as server:
        set_policy(**server.policy_data(judge={"runs": 1}, nightly={"batches": True}))
        assert "no effect, as no role uses" in copydesk("batch", "--gates", "judge").err
        assert "no effect, as the engine is rules" in copydesk("batch", "--engine", "rules").err


@pytest.mark.parametrize("method", ["fork", pytest.param("spawn", marks=pytest.mark.slow)])
@pytest.mark.parametrize(
    "words",
    [("check", "articles", "--format", "sarif"), ("run", "articles", "--diff"), ("batch",)],
    ids=lambda words: words[0],
)
def test_many_cores_give_what_one_gives(words, method, monkeypatch):
    for number in range(8):
        write(f"{number}.md", ["\0", PASSES, HALTS][number % 3] + f"\nBerth {number} is shut.\n")
    monkeypatch.setattr(processes, "start_method", lambda: method)
    monkeypatch.setitem(processes.ITEMS_PER_PROCESS, method, 2)
    started = []
    monkeypatch.setattr(
        "concurrent.futures.ProcessPoolExecutor",
        lambda *given, real=ProcessPoolExecutor: started.append(given) or real(*given),
    )

    def with_cores(cores):
        for folder in (".copydesk", "revised"):
            shutil.rmtree(folder, ignore_errors=True)
        monkeypatch.setattr(processes, "cores", lambda: cores)
        ran = copydesk(*words)
        delivered = {file.name: file.read_bytes() for file in revised("").glob("*")}
        return ran.code, re.sub(r"\d{8}-[0-9a-f]{8}", "ID", ran.out), delivered

    assert with_cores(1) == with_cores(2)
    assert len(started) == 1
