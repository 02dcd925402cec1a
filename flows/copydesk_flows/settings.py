"""Find a workspace's Prefect server and files, and build the environment that Prefect is given.

Prefect takes seconds to import and reads its settings only then, so nothing here imports it.
"""

import os
import secrets
import ssl
import subprocess
import sys
from contextlib import suppress
from http.client import HTTPException
from pathlib import Path
from urllib.error import HTTPError, URLError
from urllib.parse import urlsplit
from urllib.request import ProxyHandler, build_opener, getproxies_environment

from filelock import FileLock

from copydesk.api import Copydesk, Workspace
from copydesk.core.errors import BadInput
from copydesk.core.files import is_locked, write_atomically, writing
from copydesk.core.result import Engine, GateName
from copydesk_desk.address import LOGIN, is_loopback, public_url

API_URL = "PREFECT_API_URL"
POLICY_FILE = "COPYDESK__POLICY_FILE"
"""How `serve` tells the processes that it starts which policy applies."""
SERVE_LOCK, SERVER_ADDRESS, DESK_ADDRESS = "serve.lock", "address", "desk-address"
"""Files that `serve` keeps in `home`. The desk's address outlasts it, so that pages can link."""
_TIMEOUT_SECONDS = 5.0
_ASK_PREFECT = "from prefect.settings import Settings; print(Settings().api.url or '')"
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
    with writing(home(workspace)):
        home(workspace).mkdir(exist_ok=True)
    return home(workspace)


def tag(workspace: Workspace) -> str:
    """Return the tag on this workspace's flow runs and deployments.

    It is random, because in Docker every workspace has the same path. It is saved in a file, so
    that the folder can move. A first-release workspace keeps its old tag, and so its open reviews.
    """
    file, first_release = home(workspace) / "identity", home(workspace) / "label"
    if not file.is_file():
        with FileLock(make_home(workspace) / "identity.lock"):  # commands may start together
            if not file.is_file():
                old = first_release.exists() and first_release.read_bytes()
                write_atomically(file, old or f"copydesk-{secrets.token_hex(5)}".encode())
    return file.read_text().strip()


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


def find_server(workspace: Workspace) -> str | None:
    """The API's address: from the environment, a running `serve`, or Prefect's settings files."""
    return os.environ.get(API_URL) or served_url(workspace) or url_in_settings(workspace)


def desk_url(workspace: Workspace, path: str = "") -> str | None:
    """The address of a page of the desk, if it is known."""
    with suppress(OSError, BadInput):
        return (public_url() or (home(workspace) / DESK_ADDRESS).read_text().strip()) + path
    return None


def served_url(workspace: Workspace) -> str | None:
    """The address that `serve` is using for this workspace, if it is running."""
    with suppress(OSError):
        if is_locked(home(workspace) / SERVE_LOCK):
            return (home(workspace) / SERVER_ADDRESS).read_text().strip()
    return None


def url_in_settings(workspace: Workspace) -> str | None:
    """Return the API URL from Prefect's settings files, or None.

    Importing Prefect is slow, so it is asked only if a file looks as if it sets the URL.
    """
    signs = {".env": API_URL, "prefect.toml": "url", "pyproject.toml": "tool.prefect"}
    for file, sign in {**signs, str(profiles_file()): API_URL}.items():
        with suppress(OSError):
            if Path(file).is_file() and sign.encode() in Path(file).read_bytes():
                # In a process of its own, as this one must set the address before importing it.
                command = [sys.executable, "-P", "-c", _ASK_PREFECT]
                asked = subprocess.run(
                    command, env=base_environment(workspace), capture_output=True
                )
                return asked.stdout.decode().strip() or None
    return None


def answers(url: str) -> bool:
    """Whether a server is up at this address. It may still refuse our credentials."""
    try:
        opener = build_opener(ProxyHandler({} if is_loopback(urlsplit(url).hostname) else None))
        with opener.open(f"{url.rstrip('/')}/health", timeout=_TIMEOUT_SECONDS):
            return True
    except HTTPError as error:
        return error.code in (401, 403)
    except URLError as error:
        return isinstance(error.reason, ssl.SSLError)  # Prefect has TLS settings of its own
    except (OSError, ValueError, HTTPException):
        return False


def without_password(url: str) -> str:
    """An address that is safe to print."""
    scheme, slashes, rest = url.rpartition("//")
    return f"{scheme}{slashes}{rest.rpartition('@')[2]}"
