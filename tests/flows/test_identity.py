"""Workspaces that share a server, and what a hosted server takes away."""

import shutil
from pathlib import Path

import pytest

from copydesk.core.locks import is_locked, locked_while_alive
from copydesk.policy.workspace import Workspace
from copydesk_flows import settings
from support.newsroom import HALTS, ask, set_policy, write
from support.prefect_server import Serving, eventually

SHARED_LABEL = "copydesk-c52ddf"
"""What the first release called every workspace at /workspace."""


def test_two_workspaces_at_one_path_differ_and_a_moved_one_does_not(tmp_path):
    def label_at(name):
        return settings.tag(Workspace(tmp_path / name, Workspace.find().policy))

    first = label_at("desk")
    Path("desk").rename("moved")
    assert label_at("moved") == first != label_at("desk")


def test_a_lock_file_is_let_go_of_before_it_is_deleted(monkeypatch):
    unlink = Path.unlink

    def as_on_windows(file, missing_ok=False):
        if is_locked(file):
            raise PermissionError("the file is being used by another process")
        unlink(file, missing_ok)

    monkeypatch.setattr(Path, "unlink", as_on_windows)
    with locked_while_alive(Path("a.lock")):
        assert is_locked(Path("a.lock"))
    assert not Path("a.lock").exists()


def test_a_proxy_does_not_come_between_prefect_and_its_own_server(monkeypatch):
    monkeypatch.setenv("NO_PROXY", "office.test")
    env = settings.client_environment(Workspace.find(), "http://127.0.0.1:4200/api")
    assert env["NO_PROXY"] == env["no_proxy"] == "office.test,127.0.0.1"


@pytest.mark.slow
def test_an_expired_page_is_published_again_and_the_form_leads_to_it(served, halted):
    run = halted("expired.md")
    of_the_run = {"flow_run_id": {"any_": [run["id"]]}}
    [page] = served.post("/artifacts/filter", artifacts=of_the_run)
    shutil.rmtree(folder := Path(".copydesk/runs", run["parameters"]["run_id"]))
    served.api.delete(f"/artifacts/{page['id']}")
    [again] = eventually(lambda: served.post("/artifacts/filter", artifacts=of_the_run))
    assert "water taxi" in again["data"]
    eventually(lambda: again["id"] in served.form_of(run)[1])
    assert (folder / "expired.md").is_file()
    served.resume(run, decision="approve")
    served.reaches(run, "Approved")


@pytest.mark.slow
def test_two_released_workspaces_with_one_tag_part_and_keep_their_reviews(
    served, tmp_path, monkeypatch
):
    name = f"review-{SHARED_LABEL}"
    flow = served.get("/deployments/name/review/review")
    shared = served.post("/deployments/", name=name, flow_id=flow["flow_id"], tags=[SHARED_LABEL])[
        "id"
    ]
    guests, reviews = {}, {}
    for guest in ("first", "second"):
        (tmp_path / guest / ".copydesk/prefect").mkdir(parents=True)
        monkeypatch.chdir(tmp_path / guest)
        set_policy()
        Path(".copydesk/prefect/label").write_text(SHARED_LABEL)
        run_id = ask("run", write(f"{guest}.md", HALTS))["run_id"]
        reviews[guest] = served.post(
            f"/deployments/{shared}/create_flow_run",
            parameters={"run_id": run_id},
            name=f"articles/{guest}.md",
            idempotency_key=run_id,
            state={"type": "PAUSED", "name": "Suspended"},
        )["id"]
        guests[guest] = Serving(Path.cwd(), served.port, PREFECT_API_URL=f"{served.url}/api")
    for guest in ("first", "second", "first"):
        assert guests[guest].copydesk("batch").code == 1
    [first], [second] = (served.runs("review", "Suspended", f"articles/{n}.md") for n in guests)
    assert (first["id"], first["deployment_id"]) == (reviews["first"], shared)
    assert second["deployment_id"] != shared
    assert len({*first["tags"], *second["tags"]} - {SHARED_LABEL}) == 2
    assert served.get(f"/deployments/{shared}")["tags"] == first["tags"]
    assert served.get(f"/flow_runs/{reviews['second']}")["state_name"] == "Cancelled"
