"""Find a workspace's Prefect server without importing Prefect, which takes seconds."""

import os
import ssl
import subprocess
import sys
from contextlib import suppress
from http.client import HTTPException
from pathlib import Path
from urllib.error import HTTPError, URLError
from urllib.parse import urlsplit
from urllib.request import ProxyHandler, build_opener

from filelock import FileLock

from copydesk.api import Workspace
from copydesk.core.errors import BadInput
from copydesk.core.locks import is_locked
from copydesk_desk.address import is_loopback, public_url
from copydesk_flows.settings import API_URL, base_environment, home, profiles_file

_TIMEOUT_SECONDS = 5.0
_ASK_PREFECT = "from prefect.settings import Settings; print(Settings().api.url or '')"


def find_server(workspace: Workspace) -> str | None:
    """The API's address: from the environment, a running `serve`, or Prefect's settings files."""
    return os.environ.get(API_URL) or served_url(workspace) or url_in_settings(workspace)


def serve_lock(workspace: Workspace) -> FileLock:
    """Held for as long as `serve` runs. The system frees it if `serve` is killed."""
    return FileLock(home(workspace) / "serve.lock")


def address_file(workspace: Workspace) -> Path:
    """Where `serve` leaves the address of the server that it uses."""
    return home(workspace) / "address"


def desk_file(workspace: Workspace) -> Path:
    """Where `serve` leaves the address of its desk. It stays, for pages written meanwhile."""
    return home(workspace) / "desk-address"


def desk_url(workspace: Workspace, path: str = "") -> str | None:
    """The address of a page of the desk, if it is known."""
    with suppress(OSError, BadInput):
        return f"{public_url() or desk_file(workspace).read_text().strip()}{path}"
    return None


def served_url(workspace: Workspace) -> str | None:
    """The address that `serve` is using for this workspace, if it is running."""
    with suppress(OSError):
        if is_locked(Path(serve_lock(workspace).lock_file)):
            return address_file(workspace).read_text().strip()
    return None


def url_in_settings(workspace: Workspace) -> str | None:
    """The address in Prefect's own settings files. Prefect is asked only if one may name it."""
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
