"""Where a workspace keeps its Prefect files, and the environment that Prefect is given.

Prefect reads its settings once, on import, so they are put in the environment first.
"""

import os
import secrets
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import getproxies_environment

from filelock import FileLock

from copydesk.api import Copydesk, Workspace
from copydesk.core.errors import StoreError
from copydesk.core.files import write_atomically
from copydesk.core.result import Engine, GateName
from copydesk_desk.address import LOGIN, is_loopback

API_URL = "PREFECT_API_URL"
POLICY_FILE = "COPYDESK__POLICY_FILE"
"""How `serve` tells the processes that it starts which policy applies."""
_NO_TELEMETRY = {
    "DO_NOT_TRACK": "1",
    "PREFECT_SERVER_ANALYTICS_ENABLED": "false",
    "PREFECT_CLOUD_ENABLE_ORCHESTRATION_TELEMETRY": "false",
    "PREFECT_TELEMETRY_ENABLE_RESOURCE_METRICS": "false",
}


def open_served(engine: Engine | None = None, gates: list[GateName] | None = None) -> Copydesk:
    """The workspace of the `serve` that started this process, under its policy as it is now."""
    file = os.environ.get(POLICY_FILE)
    return Copydesk.open(Path(file) if file else None, engine=engine, gates=gates or None)


def home(workspace: Workspace) -> Path:
    """The folder of the workspace's own server, its logs and its locks. It may not exist yet."""
    return workspace.state / "prefect"


def make_home(workspace: Workspace) -> Path:
    """Create the workspace's Prefect folder, out of version control, and return it."""
    workspace.made_state()
    try:
        home(workspace).mkdir(exist_ok=True)
    except OSError as error:
        raise StoreError(f"{home(workspace)}: cannot be written: {error.strerror}") from None
    return home(workspace)


def tag(workspace: Workspace) -> str:
    """The tag on this workspace's flow runs and deployments.

    It is random, as in Docker every workspace has the same path, and saved, so the folder can move.
    """
    file = home(workspace) / "identity"
    if not file.is_file():
        with FileLock(make_home(workspace) / "identity.lock"):  # commands may start together
            if not file.is_file():
                write_atomically(file, f"copydesk-{secrets.token_hex(5)}".encode())
    return file.read_text().strip()


def former_tag(workspace: Workspace) -> str | None:
    """The tag from the first release, if any. It was a hash of the path, so it may be shared."""
    file = home(workspace) / "label"
    return file.read_text().strip() if file.is_file() else None


def profiles_file() -> Path:
    """The file of the user's Prefect profiles. It may not exist."""
    folder = os.environ.get("PREFECT_HOME") or "~/.prefect"
    named = os.environ.get("PREFECT_PROFILES_PATH") or f"{folder}/profiles.toml"
    return Path(os.path.expanduser(named))  # noqa: PTH111  # Path's raises if there is no home


def base_environment(workspace: Workspace) -> dict[str, str]:
    """The user's environment, with telemetry off and Prefect's files kept in the workspace."""
    defaults = {**_NO_TELEMETRY, "PREFECT_HOME": str(make_home(workspace))}
    if profiles_file().is_file():  # it holds the key to Prefect Cloud
        defaults["PREFECT_PROFILES_PATH"] = str(profiles_file())
    if LOGIN in os.environ:
        defaults["PREFECT_API_AUTH_STRING"] = os.environ[LOGIN]
    return {**defaults, **os.environ}


def client_environment(workspace: Workspace, url: str) -> dict[str, str]:
    """The environment of a process that talks to the server at `url`."""
    fixed = {API_URL: url, "PREFECT_SERVER_EPHEMERAL_ENABLED": "false"}
    # Prefect's client would send even a call to this machine through HTTP_PROXY.
    host, listed = urlsplit(url).hostname, getproxies_environment().get("no", "")
    if is_loopback(host) and not {"*", host} & set(listed.split(",")):
        fixed["NO_PROXY"] = fixed["no_proxy"] = f"{listed},{host}".lstrip(",")
    return base_environment(workspace) | fixed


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
