import subprocess
import sys
from pathlib import Path

import pytest

from support.command import copydesk
from support.newsroom import HALTS, ask, listed, revised, write
from support.postgres import PASSWORD


@pytest.mark.slow
@pytest.mark.parametrize("database", ["sqlite", "postgres"])
def test_workers_that_start_together_migrate_once(database, request):
    folders = [Path()] * 4
    if database == "postgres":  # as on separate machines, which share no lock file
        request.getfixturevalue("postgres")
        folders = [Path(f"machine-{number}") for number in range(4)]
    code = (
        "from copydesk.store import Store;"
        "from copydesk.policy.workspace import Workspace; print(flush=True); input();"
        "Store(Workspace.find())"
    )
    workers = []
    for folder in folders:
        folder.mkdir(exist_ok=True)
        (folder / "policy.yaml").touch()
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "bufsize": 0}
        workers.append(subprocess.Popen([sys.executable, "-c", code], cwd=folder, **pipes))
    for worker in workers:
        worker.stdout.readline()
    for worker in workers:
        worker.stdin.write(b"\n")
    for worker in workers:
        worker.communicate()
    assert [worker.returncode for worker in workers] == [0] * 4


@pytest.mark.slow
def test_a_review_works_on_postgresql_and_no_second_store_is_begun(postgres, monkeypatch):
    run_id = ask("run", write("a.md", HALTS))["run_id"]
    assert ask("review", run_id, "--undo", 1, "--approve")["outcome"] == "approved"
    assert revised("a.md").read_text() == HALTS
    assert [run["outcome"] for run in listed("history")] == ["approved", "superseded"]
    assert ask("check", "articles/a.md")["notes"]
    monkeypatch.delenv("COPYDESK_STORE_URL")
    assert "set COPYDESK_STORE_URL" in copydesk("run", "articles").err
    assert not Path(".copydesk/copydesk.db").exists()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("right", "wrong"),
    [
        (PASSWORD, f"{PASSWORD}-wrong"),
        (PASSWORD, f"a@{PASSWORD}"),
        ("/postgres", "/missing"),
        ("postgresql://", "mysql://"),
        ("postgresql://", ""),
        ("@127.0.0.1", ""),
        ("/postgres", "/postgres?nonsense=1"),
    ],
)
def test_a_bad_address_gets_one_line_without_its_password(cluster, monkeypatch, right, wrong):
    monkeypatch.setenv("COPYDESK_STORE_URL", wrong.join(cluster.url("postgres").rsplit(right, 1)))
    ran = copydesk("queue")
    assert (ran.code, ran.err.count("\n")) == (2, 1)
    assert "COPYDESK_STORE_URL" in ran.err
    assert PASSWORD not in ran.err
