"""Prefect's settings. It reads them once, on import, so they are set in the environment first."""

import os
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import getproxies_environment

from copydesk.policy.workspace import Workspace
from copydesk.runs.options import open_workspace
from copydesk_desk.address import LOGIN, is_loopback
from copydesk_flows.discovery import API_URL, profiles_file, served_url
from copydesk_flows.home import home, make_home

SERVER_AUTH = LOGIN
CLIENT_AUTH = "PREFECT_API_AUTH_STRING"
POLICY_FILE = "COPYDESK__POLICY_FILE"
"""How `serve` and `worker` tell the processes that they start which policy applies."""

_NO_TELEMETRY = {
    "DO_NOT_TRACK": "1",
    "PREFECT_SERVER_ANALYTICS_ENABLED": "false",
    "PREFECT_CLOUD_ENABLE_ORCHESTRATION_TELEMETRY": "false",
    "PREFECT_TELEMETRY_ENABLE_RESOURCE_METRICS": "false",
}


def served_workspace() -> Workspace:
    """The workspace of the `serve` or `worker` that started this process, with today's policy."""
    file = os.environ.get(POLICY_FILE)
    return open_workspace(Path(file) if file else None)


def client_environment(workspace: Workspace, url: str) -> dict[str, str]:
    """The environment of a process that talks to this server. The user's own settings win."""
    defaults = {**_NO_TELEMETRY, "PREFECT_HOME": str(make_home(workspace))}
    if profiles_file().is_file():  # it holds the key to Prefect Cloud
        defaults["PREFECT_PROFILES_PATH"] = str(profiles_file())
    if SERVER_AUTH in os.environ:
        defaults[CLIENT_AUTH] = os.environ[SERVER_AUTH]
    fixed = {API_URL: url, "PREFECT_SERVER_EPHEMERAL_ENABLED": "false", **_past_any_proxy(url)}
    return {**defaults, **os.environ, **fixed}


def _past_any_proxy(url: str) -> dict[str, str]:
    """Prefect's client would send even a call to this machine through HTTP_PROXY."""
    host, listed = urlsplit(url).hostname, getproxies_environment().get("no")
    if not is_loopback(host) or listed == "*" or host in (listed or "").split(","):
        return {}
    return dict.fromkeys(("NO_PROXY", "no_proxy"), ",".join(filter(None, (listed, host))))


def command_environment(workspace: Workspace, url: str) -> dict[str, str]:
    """The same for a command, whose terminal is copydesk's and whose user is waiting."""
    defaults = {
        "PREFECT_LOGGING_HANDLERS_CONSOLE_LEVEL": "CRITICAL",
        "PREFECT_LOGGING_HANDLERS_DEBUG_LEVEL": "CRITICAL",
        "PREFECT_LOGGING_TO_API_WHEN_MISSING_FLOW": "ignore",
        "PREFECT_CLIENT_MAX_RETRIES": "3",
    }
    if url == served_url(workspace):  # `serve` has made this check
        defaults["PREFECT_CLIENT_SERVER_VERSION_CHECK_ENABLED"] = "false"
    return defaults | client_environment(workspace, url)


def server_environment(workspace: Workspace, url: str) -> dict[str, str]:
    """The environment of the workspace's own server, whose state stays in the workspace."""
    defaults = {
        "PREFECT_SERVER_UI_SHOW_PROMOTIONAL_CONTENT": "false",
        # Otherwise the server unpacks its pages into site-packages.
        "PREFECT_SERVER_UI_STATIC_DIRECTORY": str(home(workspace) / "ui"),
        # The pages call the API by whatever name the browser used, and no other site may.
        "PREFECT_SERVER_UI_API_URL": "/api",
        "PREFECT_SERVER_API_CORS_ALLOWED_ORIGINS": url.removesuffix("/api"),
    }
    return defaults | client_environment(workspace, url) | {"PREFECT_HOME": str(home(workspace))}
