"""Both APIs against a real llama.cpp server, through the real loop.

The model is far too small to judge or fix well, so no test says what the verdict should be: only
that the promises hold, whatever it is.
"""

import os
import shutil
import socket
import subprocess
import time
from contextlib import suppress
from pathlib import Path

import httpx2
import pytest
import yaml
from sqlmodel import select

from copydesk.article.edits import replay
from copydesk.core.result import Result
from copydesk.policy.workspace import Workspace
from copydesk.providers import replies
from copydesk.providers.base import Call, Prompt, Text
from copydesk.providers.gateway import Gateway
from copydesk.store import Store
from copydesk.store.tables import CallRow
from support.command import copydesk

SERVER = os.environ.get("LLAMA_SERVER") or shutil.which("llama-server")
MODEL = os.environ.get("LLAMA_MODEL")

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(
        not (SERVER and MODEL), reason="needs LLAMA_SERVER and LLAMA_MODEL; see .ci/llama.sh"
    ),
]

ARTICLE = (
    "# The footbridge\r\n\r\n"
    "It is worth noting that the bridge opened in 1911. It stands as a testament to the rich\r\n"
    "tapestry of Orley, and it may carry up to 400 people a day. It is not closed in winter.\r\n"
)
FACTS = ("1911", "Orley", "may carry up to 400", "not closed")
MAX_TOKENS = 40_000


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    flags = f"--host 127.0.0.1 --port {port} --offline --no-ui --threads 1 --parallel 1"
    flags += " --ctx-size 4096 --flash-attn on --seed 1 --temp 0"
    log = tmp_path_factory.mktemp("llama") / "server.log"
    with log.open("w") as output:
        # BLAS would start a thread for each core, and they spin when the machine is busy.
        env = os.environ | {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
        command = [SERVER, "--model", MODEL, *flags.split()]
        server = subprocess.Popen(command, stderr=output, env=env)
    try:
        url, deadline = f"http://127.0.0.1:{port}", time.monotonic() + 120
        while not is_up(url):
            assert server.poll() is None and time.monotonic() < deadline, log.read_text()
            time.sleep(0.2)
        yield url
    finally:
        server.kill()
        server.wait()


def is_up(url):
    with suppress(httpx2.HTTPError):
        return httpx2.get(f"{url}/health").is_success
    return False


@pytest.fixture
def workspace(api, address):
    policy = {
        "engine": "models",
        "providers": {"llama": {"api": api, "base_url": address, "max_output_tokens": 200}},
        "models": {"judge": "llama/smollm2"},
        "judge": {"runs": 1},
        "loop": {"max_rounds": 1, "max_tokens": MAX_TOKENS},
    }
    Path("policy.yaml").write_text(yaml.safe_dump(policy))
    return Workspace.find()


@pytest.fixture
def one_item_a_reply(monkeypatch):
    """Left alone, the model lists deductions until it is cut off, and no quote is looked for."""
    schema_of = replies.schema_of

    def shortened(shape):
        schema = schema_of(shape)
        for field in schema["properties"].values():
            if field.get("type") == "array":
                field["maxItems"] = 1
        return schema

    monkeypatch.setattr(replies, "schema_of", shortened)


def test_a_real_reply_streams_in_with_its_usage(workspace):
    gateway = Gateway(workspace.policy)
    question = Prompt("Answer briefly.", (Text("What is the capital of France?"),))
    assert "Paris" in gateway.send("judge", question, key="question").text
    assert gateway.usage.output_tokens > 0
    assert gateway.usage.input_tokens + gateway.usage.cache_read_tokens > 10


def test_doctor_finds_the_server(workspace):
    ran = copydesk("doctor")
    assert ran.code == 0
    assert "answers, and is sent no key" in ran.out


@pytest.mark.usefixtures("one_item_a_reply")
@pytest.mark.parametrize(
    ("api", "gates"),
    # The judge's misquotes halt the run at once, so it takes a run without it to reach the fixer.
    [("anthropic", "tells,judge"), ("openai", "tells,judge"), ("openai", "tells")],
)
def test_the_promises_hold_however_badly_the_model_judges(workspace, api, gates):
    Path("bridge.md").write_bytes(ARTICLE.encode())
    (printed,) = copydesk("run", "bridge.md", "--gates", gates, "--format", "json").articles
    result = Result.model_validate(printed)
    kept = Path(result.output).read_bytes().decode()
    with Store(workspace) as store, store.session() as session:
        calls = [Call.model_validate(row.call) for row in session.exec(select(CallRow))]
    print(
        result.outcome,
        result.reasons,
        *(f"{c.key}: {c.error or c.reply.text}" for c in calls),
        sep="\n",
    )

    # The server did answer, and every answer was counted, within the limit and at no known price.
    assert {*gates.split(",")} <= {call.role for call in calls if call.reply.text}
    assert result.usage.calls == len(calls)
    assert 0 < result.usage.tokens <= MAX_TOKENS
    assert result.usage.cost_usd is None

    # llama.cpp holds the model to the schema on this API alone.
    if api == "openai":
        assert any(call.error is None for call in calls)

    # No quote, no charge.
    for finding in result.findings:
        if finding.quote is None:
            assert finding.points == 0
        else:
            assert kept[finding.start : finding.end] == finding.quote

    # Only quoted words change, no fact does, and the kept score never falls.
    assert replay(ARTICLE, result.edits) == kept
    assert all(fact in kept for fact in FACTS)
    scores = [score for score in result.scores if score is not None]
    assert scores == sorted(scores)

    # A gate that got no usable reply never looks checked, and only a pass is delivered.
    for gate in gates.split(","):
        if all(call.error for call in calls if call.role == gate):
            assert result.gates[gate].status == "error"
    if any(report.status in ("error", "failed") for report in result.gates.values()):
        assert result.outcome != "passed"
    assert Path("revised/bridge.md").exists() == (result.outcome == "passed")
    assert Path("bridge.md").read_bytes() == ARTICLE.encode()
