"""What `serve` registers, and how commands use its server."""

import json
import re
import subprocess
import sys
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from threading import Thread

import psutil
import pytest

from support.newsroom import HALTS, PASSES, revised, set_policy, write
from support.prefect_server import eventually

pytestmark = pytest.mark.slow


def python(served, code):
    env = served.env | {"PREFECT_API_URL": f"{served.url}/api", "DO_NOT_TRACK": "1"}
    done = subprocess.run([sys.executable, "-c", code], env=env, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_serve_registers_three_deployments_and_says_where_and_when(served):
    deployments = {d["name"]: d for d in served.post("/deployments/filter")}
    assert {"nightly", "revise", "review"} <= set(deployments)
    (schedule,) = (entry["schedule"] for entry in deployments["nightly"]["schedules"])
    assert (schedule["cron"], schedule["timezone"]) == ("0 2 * * *", "UTC")
    assert served.url in served.serve.output
    assert re.search(r"Next run: \d{4}-\d\d-\d\d 02:00 UTC", served.serve.output)


def test_the_server_is_private_and_keeps_its_state_in_the_workspace(served):
    assert served.get("/admin/settings")["server"]["analytics_enabled"] is False
    listening = [c.laddr for c in served.serve.child("server").net_connections() if not c.raddr]
    assert listening == [("127.0.0.1", served.port)]
    from_another_site = served.api.get("/health", headers={"Origin": "http://localhost:1"})
    assert "access-control-allow-origin" not in from_another_site.headers
    assert Path(".copydesk/prefect/prefect.db").exists()
    assert not (served.home / ".prefect").exists()


def test_a_second_serve_is_refused(served):
    ran = served.copydesk("serve")
    assert ran.code == 2
    assert "already running" in ran.err and served.url in ran.err


def test_run_is_a_flow_run_with_each_gate_and_fix_a_task(served):
    ran = served.copydesk("run", write("through-flow.md", HALTS), "--format", "json")
    assert (ran.code, ran.articles[0]["outcome"]) == (1, "halted")
    assert "prefect" not in ran.err.lower()
    (run,) = served.runs("revise", "Halted", "articles/through-flow.md")
    assert run["parameters"]["path"] == "articles/through-flow.md"
    gates = [f"{gate}, round {n}" for gate in ("tells", "facts", "images", "judge") for n in (0, 1)]
    eventually(lambda: sorted(served.tasks_of(run)) == sorted([*gates, "fix, round 1"]))
    assert served.runs("review", "Suspended", "articles/through-flow.md")
    assert not (served.home / ".prefect").exists()


def test_the_revise_deployment_revises_an_article_or_says_why_not(served):
    idle = psutil.Process(served.serve.process.pid).children()
    write("deployed.md", PASSES)
    revised("").mkdir(parents=True, exist_ok=True)
    revised("deployed.md").write_text("My own words.\n")
    good, bad = (served.start_run("revise", path=f"articles/{n}.md") for n in ("deployed", "none"))
    for said in (served.reaches(good, "Passed")["state"]["message"], served.page_of(good)):
        assert "a person's changes" in said
        assert ".copydesk/runs/" in said
    assert "<del>alight from</del>" in served.page_of(good)
    assert "Cyclists leave the boat" in revised("deployed.md").read_text()
    assert "none.md" in served.reaches(bad, "Failed")["state"]["message"]
    eventually(lambda: len(served.serve.family()) == len(idle))  # so its log is complete
    assert "no such file" in served.log_of(bad) and "Traceback" not in served.log_of(bad)


@pytest.fixture
def inbox():
    received = []

    class Hook(BaseHTTPRequestHandler):
        def do_POST(self):
            received.append(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
            self.send_response(204)
            self.end_headers()

    with HTTPServer(("127.0.0.1", 0), Hook) as hook:
        Thread(target=hook.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{hook.server_port}", received
        hook.shutdown()


def test_a_batch_ends_with_a_summary_and_a_notice(served, inbox):
    url, received = inbox
    kind = served.get("/block_types/slug/custom-webhook")["id"]
    (schema,) = served.post(
        "/block_schemas/filter", block_schemas={"block_type_id": {"any_": [kind]}}
    )
    data = {"name": "editors", "url": url, "json_data": {"text": "{{body}}"}}
    served.post(
        "/block_documents/",
        name="editors",
        data=data,
        block_type_id=kind,
        block_schema_id=schema["id"],
    )
    set_policy(nightly={"notify": "custom-webhook/editors"})
    for name, text in (("good", PASSES), ("stuck", HALTS), ("empty", "")):
        write(f"night/{name}.md", text)

    ran = served.copydesk("batch", "articles/night", "--format", "json")

    assert [article["outcome"] for article in ran.articles] == ["error", "passed", "halted"]
    run = served.runs("nightly", "Completed")[-1]
    page = served.page_of(run)
    assert "Could not check (1)" in page and "revised/articles/night/good.md" in page
    assert served.review_of("articles/night/stuck.md")["id"] in page
    eventually(lambda: len(served.tasks_of(run)) == 3)
    (notice,) = received
    assert "1 halted" in notice["text"] and served.url in notice["text"]

    served.copydesk("review", ran.articles[2]["run_id"], "--approve")
    page = served.page_of(run)
    assert "waiting" not in page and "Decided by a person (1)" in page
    assert served.runs("review", "Approved", "articles/night/stuck.md")
    served.copydesk("review", ran.articles[2]["run_id"], "--reopen")
    assert "waiting for you (1)" in served.page_of(run)

    served.reaches(served.start_run("nightly", folder="mislaid"), "Failed")
    assert "could not run: mislaid: no such folder" in received[-1]["text"]


def test_a_notice_that_cannot_be_sent_does_not_fail_the_batch(served):
    set_policy(nightly={"notify": "slack-webhook/nobody"})
    ran = served.copydesk("batch", write("quiet/good.md", PASSES).parent)
    assert ran.code == 0
    assert "Prefect has no block called slack-webhook/nobody" in ran.err


def test_other_commands_can_publish_a_page(served):
    code = (
        "from copydesk.policy.workspace import Workspace\n"
        "from copydesk_flows.sync import publish_markdown\n"
        "print(publish_markdown(Workspace.find(), 'scorecard', '# Scores'))"
    )
    assert python(served, code) == "True\n"
    assert served.get("/artifacts/scorecard/latest")["data"] == "# Scores"
