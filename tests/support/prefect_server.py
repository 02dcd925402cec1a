"""`copydesk serve` and `worker` as real processes, driven as a user and Prefect's API would.

with Serving(folder) as serving:
    serving.copydesk("batch")
    serving.resume(serving.review_of("articles/a.md"), decision="approve")
"""

import json
import os
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import httpx
import psutil

from support.command import Ran

COMMAND = [str(Path(sys.executable).with_name("copydesk"))]
PATIENCE = 300
"""Seconds. Nothing should take a tenth of this, but a loaded machine must not fail a test."""


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def eventually(look):
    """The first true value that `look` gives. A server that is down just now counts as not yet."""
    deadline = time.monotonic() + PATIENCE
    while True:
        with suppress(httpx.TransportError):
            if found := look():
                return found
        assert time.monotonic() < deadline, "timed out"
        time.sleep(0.5)


def is_running(process):
    with suppress(psutil.NoSuchProcess):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False


class _Retrying(httpx.HTTPTransport):
    """Tries again on a 503, as Prefect's own client does: it means that SQLite was busy."""

    def handle_request(self, request):
        for _ in range(20):
            response = super().handle_request(request)
            response.read()
            if response.status_code != 503:
                break
            time.sleep(0.5)
        return response


class Background:
    """A copydesk command that keeps running."""

    def __init__(self, folder, env, *arguments):
        self._output = tempfile.NamedTemporaryFile()  # noqa: SIM115
        self.process = subprocess.Popen(
            [*COMMAND, *map(str, arguments)],
            cwd=folder,
            env=env,
            stdin=subprocess.DEVNULL,
            stdout=self._output,
            stderr=subprocess.STDOUT,
        )

    @property
    def output(self):
        return Path(self._output.name).read_text()

    def wait_for(self, words):
        eventually(lambda: words in self.output or self.process.poll() is not None)
        assert words in self.output, self.output
        return self

    def family(self):
        """Every process that the command has started and that is still its own."""
        with suppress(psutil.NoSuchProcess):
            return psutil.Process(self.process.pid).children(recursive=True)
        return []

    def child(self, name):
        """The server, the runner or the desk."""
        children = psutil.Process(self.process.pid).children()
        return next(p for p in children if name in p.cmdline())

    def stop(self):
        """Send SIGTERM, and check that nothing is left behind."""
        if self.process.poll() is None:
            family = self.family()
            self.process.terminate()
            assert self.process.wait(PATIENCE) == 0, self.output
            eventually(lambda: not any(map(is_running, family)))


class Serving:
    """A workspace with `copydesk serve` running in it. `home` is an empty home folder."""

    def __init__(self, folder, port=None, **env):
        self.folder, self.port = folder, port or free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.home = Path(tempfile.mkdtemp(prefix="home-", dir=folder.parent))
        self.env = {"PATH": os.defpath, "HOME": str(self.home), "LANG": "C.UTF-8", **env}
        if "PYTHONPATH" in os.environ:  # so that it runs the code that the tests import
            self.env["PYTHONPATH"] = os.environ["PYTHONPATH"]
        auth = env.get("PREFECT_SERVER_API_AUTH_STRING")
        self.api = httpx.Client(
            base_url=f"{self.url}/api",
            auth=auth and tuple(auth.split(":")),
            timeout=60,
            transport=_Retrying(),
            trust_env=False,
        )
        self._started = []

    def __enter__(self):
        try:
            self.start()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_):
        self.api.close()
        for command in self._started:
            command.process.terminate()
        for command in self._started:
            command.process.wait(PATIENCE)

    def start(self, *flags):
        self.serve = self.background("serve", "--port", self.port, *flags).wait_for("Next run")

    def background(self, *arguments):
        self._started.append(Background(self.folder, self.env, *arguments))
        return self._started[-1]

    def copydesk(self, *arguments):
        done = subprocess.run(
            [*COMMAND, *map(str, arguments)],
            cwd=self.folder,
            env=self.env,
            capture_output=True,
            text=True,
            timeout=PATIENCE,
        )
        return Ran(done.returncode, done.stdout, done.stderr)

    def get(self, path):
        return self.api.get(path).raise_for_status().json()

    def post(self, path, **body):
        return self.api.post(path, json=body).raise_for_status().json()

    def runs(self, flow, state=None, name=None):
        """A flow's runs, oldest first, by the name of their state and their own."""
        runs = self.post("/flow_runs/filter", flows={"name": {"any_": [flow]}})
        runs = [r for r in runs if state in (None, r["state_name"]) and name in (None, r["name"])]
        return sorted(runs, key=lambda run: run["created"])

    def start_run(self, flow, suffix="", **parameters):
        deployment = self.get(f"/deployments/name/{flow}/{flow}{suffix}")
        return self.post(f"/deployments/{deployment['id']}/create_flow_run", parameters=parameters)

    def reaches(self, run, *states):
        """The run, once it is in one of these states."""

        def look():
            now = self.get(f"/flow_runs/{run['id']}")
            return now["state_name"] in states and now

        return eventually(look)

    def review_of(self, article):
        """The article's one suspended run."""
        (run,) = eventually(lambda: self.runs("review", "Suspended", article))
        return run

    def form_of(self, run):
        """The fields of a suspended run's form, and the words above them."""
        keys = run["state"]["state_details"]["run_input_keyset"]
        urls = [f"/flow_runs/{run['id']}/input/{keys[key]}" for key in ("schema", "description")]
        eventually(lambda: self.api.get(urls[-1]).is_success)
        schema, description = (json.loads(self.api.get(url).text) for url in urls)
        return schema["properties"], description

    def resume(self, run, **entries):
        return self.post(f"/flow_runs/{run['id']}/resume", run_input=entries)["status"]

    def page_of(self, run):
        """The Markdown of a run's one artifact."""
        of_run = {"flow_run_id": {"any_": [run["id"]]}}
        (artifact,) = self.post("/artifacts/filter", artifacts=of_run)
        return artifact["data"]

    def log_of(self, run):
        lines = self.post("/logs/filter", logs={"flow_run_id": {"any_": [run["id"]]}})
        return "\n".join(line["message"] for line in lines)

    def tasks_of(self, run):
        tasks = self.post("/task_runs/filter", flow_runs={"id": {"any_": [run["id"]]}})
        return [task["name"] for task in tasks if task["state_type"] == "COMPLETED"]
