"""`copydesk serve`: it checks its ports, then supervises the desk, a server and the runner."""

import json
import os
import time
from collections.abc import Mapping
from contextlib import AbstractContextManager, suppress

from filelock import FileLock, Timeout

from copydesk.api import Workspace
from copydesk.core.errors import BadInput
from copydesk.core.files import write_atomically, writing
from copydesk_desk.address import LOGIN, LOOPBACK, Access, listen, url_of
from copydesk_flows import settings
from copydesk_flows.serving.supervisor import Child, Say, supervise
from copydesk_flows.settings import API_URL, answers, without_password

DEFAULT_PORT = 4200
_HANDOVER_SECONDS = 15.0


def serve(
    workspace: Workspace,
    host: str,
    port: int | None,
    parameters: Mapping[str, object],
    say: Say,
    progress: Say,
    desk_port: int | None = None,
) -> None:
    """Run the desk and the deployments, on the configured server or our own, until stopped.

    `parameters` become the defaults of the `nightly` and `revise` deployments.
    """
    configured = _configured_server(workspace, host, port)
    if not configured:
        Access.for_host(host)  # it refuses to let other machines in with no login
    desk_host = host if os.environ.get(LOGIN) else LOOPBACK
    home, port = settings.make_home(workspace), port or DEFAULT_PORT
    with _lock(workspace):
        url = configured or f"{url_of(host, _once_free(workspace, host, port, '--port'))}/api"
        desk_at = _desk_port(workspace, desk_host, desk_port, beside=port)
        environment = settings.client_environment if configured else settings.server_environment
        env, flags = environment(workspace, url), json.dumps(parameters)
        children = [Child(workspace, os.environ, "desk", desk_host, str(desk_at), flags)]
        if not configured:
            progress("starting Prefect; the first start takes about half a minute")
            children.append(Child(workspace, env, "server", host, str(port)))
        children.append(Child(workspace, env, "runner", flags))
        write_atomically(home / settings.SERVER_ADDRESS, url.encode())
        write_atomically(home / settings.DESK_ADDRESS, url_of(desk_host, desk_at).encode())
        try:
            supervise(children, say)
        finally:
            (home / settings.SERVER_ADDRESS).unlink(missing_ok=True)


def _lock(workspace: Workspace) -> AbstractContextManager[object]:
    """Take the lock that shows `serve` to be running. The system frees it if `serve` is killed."""
    with writing(home := settings.home(workspace)), suppress(Timeout):
        return FileLock(home / settings.SERVE_LOCK).acquire(timeout=2)
    where = without_password(settings.served_url(workspace) or "").removesuffix("/api")
    at = where and f", at {where}"
    raise BadInput(f"`copydesk serve` is already running for this workspace{at}")


def _configured_server(workspace: Workspace, host: str, port: int | None) -> str | None:
    """Return the URL of the user's own Prefect server, or None if `serve` should start one.

    Prefect's settings files are ignored if a host or a port was given.
    """
    asked = port is not None or host != LOOPBACK
    url = os.environ.get(API_URL) or (None if asked else settings.url_in_settings(workspace))
    if url is None:
        return None
    if answers(url):
        return url
    # A shell that is set up for our own server names it before it has started.
    ours = (f"http://{name}:{port or DEFAULT_PORT}/api" for name in (LOOPBACK, "localhost"))
    if url.rstrip("/") in ours:
        return None
    raise BadInput(
        f"no Prefect server answers at {without_password(url)}; start it, or correct {API_URL}"
    )


def _desk_port(workspace: Workspace, host: str, asked: int | None, beside: int) -> int:
    """The port that was asked for; or else the one 100 above Prefect's, or any that is free."""
    if asked == beside:
        raise BadInput(f"port {asked} is Prefect's; choose another --desk-port")
    try:
        return _once_free(workspace, host, asked or (beside + 100) % 65536, "--desk-port")
    except BadInput:
        if asked:
            raise
        return _once_free(workspace, host, 0, "--desk-port")


def _once_free(workspace: Workspace, host: str, port: int, flag: str) -> int:
    # After a kill -9 of `serve`, its children take a moment to notice and leave.
    killed = (settings.home(workspace) / settings.SERVER_ADDRESS).exists()
    deadline = time.monotonic() + (_HANDOVER_SECONDS if killed else 0)
    while True:
        try:
            with listen(host, port, flag) as socket:
                return int(socket.getsockname()[1])
        except BadInput:
            if time.monotonic() >= deadline:
                raise
            time.sleep(0.2)
