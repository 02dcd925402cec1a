"""The command under `models`, with the real SDK against a loopback server."""

import json
import subprocess
import sys
import threading
from pathlib import Path

from sqlmodel import select

from copydesk.policy.workspace import Workspace
from copydesk.store import Store
from copydesk.store.tables import CallRow, EditRow, VerdictRow, VersionRow
from support.command import copydesk
from support.desk import checks_for, deduction, fenced_in
from support.model_server import ModelServer, error

TEXT = (
    "It's worth noting that the hall is terribly cold. Volunteers meet there to mend chairs,"
    " drink tea and argue about the paint for the door.\n"
)
RUN = ("run", "a.md", "--gates", "tells,judge", "--format", "json")
MARK = "A remark that only the first verdict holds."


def editor(request):
    if request.wants == {"checks"}:
        return checks_for(request.text)
    if request.wants == {"replacements"}:
        return {"replacements": [{"id": 1, "text": "cold"}]}
    flawed = is_judge(request) and "terribly cold" in fenced_in(request.text, "article")
    return {"deductions": [deduction("terribly cold", 15, why=MARK)] if flawed else []}


def is_judge(request):
    return "demanding but fair copy editor" in request.text


def set_up(server):
    Path("policy.yaml").write_text(server.policy_yaml())
    Path("a.md").write_text(TEXT)


def test_the_judge_is_blind():
    with ModelServer(editor) as server:
        set_up(server)
        [result] = copydesk(*RUN).articles
    assert result["scores"] == [0.85, 1.0]
    revised = Path(result["output"]).read_text()

    def without_the_article(request):
        *instructions, article = request.blocks
        assert article["text"].splitlines()[1:-1] in ([TEXT[:-1], ""], [revised[:-1], ""])
        return json.dumps([instructions, {**request, "messages": len(request["messages"])}])

    judged = [request for request in server.requests if is_judge(request)]
    assert len(judged) == 10
    assert len(set(map(without_the_article, judged))) == 1
    assert not any(MARK in request.text for request in judged)


def test_every_version_verdict_edit_and_call_is_stored():
    with ModelServer(editor) as server:
        set_up(server)
        [result] = copydesk(*RUN).articles
    with Store(Workspace.find()) as store, store.session() as session:
        texts = [version.text for version in session.exec(select(VersionRow))]
        assert texts == [TEXT, Path(result["output"]).read_text()]
        assert len(session.exec(select(VerdictRow).where(VerdictRow.gate == "judge")).all()) == 2
        assert [row.edit for row in session.exec(select(EditRow))] == result["edits"]
        calls = session.exec(select(CallRow)).all()
    assert len(calls) == len(server.requests) == result["usage"]["calls"]


def test_a_killed_run_resumes_without_paying_again():
    fixing, killed = threading.Event(), threading.Event()

    def stalling(request):
        if request.wants == {"replacements"} and not killed.is_set():
            fixing.set()
            killed.wait(60)
        return editor(request)

    with ModelServer(stalling) as server:
        set_up(server)
        program = "from copydesk_cli.main import main; main()"
        with subprocess.Popen([sys.executable, "-c", program, *RUN]) as process:
            reached = fixing.wait(60)
            process.kill()
        killed.set()
        assert reached
        paid = len(server.requests)
        [result] = copydesk(*RUN).articles
    assert result["outcome"] == "passed"
    assert server.requests[paid].wants == {"replacements"}
    assert result["usage"]["calls"] == len(server.requests) - 1
    assert [path.name for path in Path(".copydesk/runs").iterdir()] == [result["run_id"]]


def test_a_run_that_ended_in_an_error_is_not_paid_for_again_either():
    broken = True

    def failing(request):
        fails = broken and request.wants == {"replacements"}
        return error(400, "invalid_request_error") if fails else editor(request)

    with ModelServer(failing) as server:
        set_up(server)
        assert copydesk(*RUN).code == 2
        broken, paid = False, len(server.requests)
        assert copydesk(*RUN).code == 0
    assert server.requests[paid].wants == {"replacements"}


def test_a_refused_key_is_one_line_and_exit_two():
    with ModelServer(lambda request: error(401, "authentication_error")) as server:
        set_up(server)
        ran = copydesk("run", "a.md", "--gates", "judge")
    assert (ran.code, len(ran.err.splitlines()), len(server.requests)) == (2, 1, 1)
    assert ran.err.startswith("copydesk: a.md: ") and "key" in ran.err


def test_an_estimate_brackets_the_real_run_and_makes_no_call():
    with ModelServer(editor) as server:
        set_up(server)
        total = json.loads(copydesk(*RUN, "--estimate").out)["total"]
        assert not server.requests and not Path(".copydesk").exists()
        [result] = copydesk(*RUN).articles
    assert total["least"]["calls"] <= result["usage"]["calls"] <= total["most"]["calls"]
