"""What `copydesk serve` and `copydesk worker` check, and then start."""

import json
import os
import socket
import time
from collections.abc import Iterator, Mapping
from contextlib import chdir
from urllib.parse import urlsplit

from filelock import Timeout

from copydesk.core.errors import BadInput, StoreError
from copydesk.core.files import write_atomically
from copydesk.policy.workspace import Workspace
from copydesk_desk.address import is_loopback
from copydesk_flows import discovery
from copydesk_flows.discovery import answers, without_password
from copydesk_flows.home import home, label, make_home
from copydesk_flows.serving.supervisor import Child, Say, supervise
from copydesk_flows.settings import POLICY_FILE, SERVER_AUTH, client_environment, server_environment

LOOPBACK = "127.0.0.1"
DEFAULT_PORT = 4200
_HANDOVER_SECONDS = 15.0


def serve(
    workspace: Workspace,
    host: str,
    port: int | None,
    parameters: Mapping[str, object],
    say: Say,
    progress: Say,
) -> None:
    """Run the deployments, on the configured server or on one of our own, until stopped.

    `parameters` become the defaults of the `nightly` and `revise` deployments.
    """
    configured = _configured_server(host, port)
    own = configured is None
    if own and not is_loopback(host) and not os.environ.get(SERVER_AUTH):
        raise BadInput(
            f"--host {host} lets other machines in, so it needs a password:"
            f" set {SERVER_AUTH} to user:password"
        )
    label(workspace)  # settled before any worker, which may see another path, can ask
    try:
        lock = discovery.serve_lock(workspace).acquire(timeout=2)
    except Timeout:
        where = without_password(discovery.served_url(workspace) or "").removesuffix("/api")
        at = where and f", at {where}"
        raise BadInput(f"`copydesk serve` is already running for this workspace{at}") from None
    except OSError as error:
        raise StoreError(f"{home(workspace)}: cannot be written: {error.strerror}") from None
    with lock:
        url = configured or _claim_port(workspace, host, port or DEFAULT_PORT)

        def start() -> Iterator[Child]:
            env = (server_environment if own else client_environment)(workspace, url)
            if own:
                progress("starting Prefect; the first start takes about half a minute")
                yield _child(workspace, "server", env, say, host, str(urlsplit(url).port))
            yield _child(workspace, "runner", env, say, json.dumps(parameters))

        write_atomically(discovery.address_file(workspace), url.encode())
        try:
            with chdir(workspace.root):
                supervise(start)
        finally:
            discovery.address_file(workspace).unlink(missing_ok=True)


def work(workspace: Workspace, say: Say) -> None:
    """Take shares of the night from the workspace's server, until stopped."""
    url = discovery.find_server(workspace)
    if url is None:
        raise BadInput("a worker needs a server: run `copydesk serve`, or set PREFECT_API_URL")
    _require(url)
    env = {"PREFECT_WORKER_QUERY_SECONDS": "2"} | client_environment(workspace, url)

    def start() -> Iterator[Child]:
        yield _child(workspace, "worker", env, say)

    with chdir(workspace.root):
        supervise(start)


def _configured_server(host: str, port: int | None) -> str | None:
    """The server to use instead of our own. Asking for an address overrides settings files."""
    asked = port is not None or host != LOOPBACK
    url = os.environ.get(discovery.API_URL) or (None if asked else discovery.url_in_settings())
    if url is None:
        return None
    # A shell that is set up for our own server names it before it has started.
    ours = (f"http://{name}:{port or DEFAULT_PORT}/api" for name in (LOOPBACK, "localhost"))
    if url.rstrip("/") in ours and not answers(url):
        return None
    _require(url)
    return url


def _require(url: str) -> None:
    if not answers(url):
        raise BadInput(
            f"no Prefect server answers at {without_password(url)};"
            f" start it, or correct {discovery.API_URL}"
        )


def _claim_port(workspace: Workspace, host: str, port: int) -> str:
    """The API's address on this port, once it is known to be free."""
    # After a kill -9 of `serve`, its server takes a moment to notice and leave.
    killed = discovery.address_file(workspace).exists()
    deadline = time.monotonic() + (_HANDOVER_SECONDS if killed else 0)
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    while True:
        try:
            socket.create_server((host, port), family=family).close()
            break
        except OSError as error:
            if time.monotonic() >= deadline:
                cause = str(error.strerror).partition(" (")[0]
                raise BadInput(
                    f"cannot listen on {host}:{port}: {cause}; choose another --port"
                ) from None
            time.sleep(0.2)
    name = {"0.0.0.0": LOOPBACK, "::": "::1"}.get(host, host)
    return f"http://{f'[{name}]' if ':' in name else name}:{port}/api"


def _child(workspace: Workspace, name: str, env: dict[str, str], say: Say, *words: str) -> Child:
    env = env | {POLICY_FILE: str(workspace.policy_file or "")}
    return Child(name, words, env, make_home(workspace) / f"{name}.log", say)
