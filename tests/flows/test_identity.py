"""Workspaces that share a server, and what a hosted server takes away."""

import shutil
from contextlib import chdir
from pathlib import Path

import pytest

from copydesk.policy.workspace import Workspace
from copydesk_flows import settings
from support.newsroom import HALTS, ask, set_policy, write
from support.prefect_server import Serving, eventually

LABEL = "copydesk-c52ddf"
"""A workspace's tag in the first release."""
CHILDREN = ("server", "runner", "desk")


def test_two_workspaces_at_one_path_differ_and_a_moved_one_does_not(tmp_path):
    def label_at(name):
        return settings.tag(Workspace(tmp_path / name, Workspace.find().policy))

    first = label_at("desk")
    Path("desk").rename("moved")
    assert label_at("moved") == first != label_at("desk")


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
    eventually(lambda: again["id"] in served.form_of(served.reaches(run, "Suspended"))[1])
    assert (folder / "expired.md").is_file()
    served.resume(run, decision="approve")
    served.reaches(run, "Approved")


@pytest.mark.slow
def test_publishing_an_expired_page_keeps_the_runs_state_and_its_refusal(served, halted):
    run = halted("refused.md")
    served.resume(run, decision="approve", undo="9")
    refused = served.reaches(run, "Suspended")
    eventually(lambda: set(served.serve.family()) == set(map(served.serve.child, CHILDREN)))
    state_id = served.reaches(run, "Suspended")["state_id"]
    of_the_run = {"flow_run_id": {"any_": [run["id"]]}}
    [page] = served.post("/artifacts/filter", artifacts=of_the_run)
    served.api.delete(f"/artifacts/{page['id']}")
    [again] = eventually(lambda: served.post("/artifacts/filter", artifacts=of_the_run))
    eventually(lambda: again["id"] in served.form_of(served.reaches(run, "Suspended"))[1])
    # A forced change of state would overwrite an answer given at that moment.
    assert served.reaches(run, "Suspended")["state_id"] == state_id
    assert "was not applied" in again["data"] and "was not applied" in served.form_of(refused)[1]


@pytest.mark.slow
def test_a_first_release_workspace_keeps_its_deployment_and_its_open_review(served, tmp_path):
    flow_id = served.get("/deployments/name/review/review")["flow_id"]
    deployment = served.post("/deployments/", name=f"review-{LABEL}", flow_id=flow_id, tags=[LABEL])
    with chdir(tmp_path):
        set_policy()
        run_id = ask("run", write("old.md", HALTS))["run_id"]
        Path(".copydesk/prefect").mkdir()
        Path(".copydesk/prefect/label").write_text(LABEL)
        write("new.md", HALTS)
    opened = served.post(
        f"/deployments/{deployment['id']}/create_flow_run",
        parameters={"run_id": run_id},
        name="articles/old.md",
        state={"type": "PAUSED", "name": "Suspended"},
    )
    guest = Serving(tmp_path, served.port, PREFECT_API_URL=f"{served.url}/api")
    assert guest.copydesk("batch").code == 1
    assert served.review_of("articles/old.md")["id"] == opened["id"]
    assert served.review_of("articles/new.md")["deployment_id"] == deployment["id"]
