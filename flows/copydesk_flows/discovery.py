"""Find a workspace's Prefect server without importing Prefect, which takes seconds."""

import os
import ssl
import tomllib
from collections.abc import Iterator
from contextlib import suppress
from http.client import HTTPException
from pathlib import Path
from typing import Any
from urllib.error import HTTPError, URLError
from urllib.parse import urlsplit
from urllib.request import ProxyHandler, build_opener

from dotenv import dotenv_values
from filelock import FileLock

from copydesk.core.errors import BadInput
from copydesk.core.locks import is_locked
from copydesk.policy.workspace import Workspace
from copydesk_desk.address import is_loopback, public_url
from copydesk_flows.home import home

API_URL = "PREFECT_API_URL"
_PATIENCE_SECONDS = 5.0


def find_server(workspace: Workspace) -> str | None:
    """The API's address: from the environment, a running `serve`, or Prefect's settings files."""
    return os.environ.get(API_URL) or served_url(workspace) or url_in_settings()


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


def url_in_settings() -> str | None:
    """The address in the files that Prefect reads, in Prefect's own order."""
    return next((url for url in _urls_in_settings() if url and isinstance(url, str)), None)


def profiles_file() -> Path:
    """The file of the user's Prefect profiles. It may not exist."""
    folder = os.environ.get("PREFECT_HOME") or "~/.prefect"
    named = os.environ.get("PREFECT_PROFILES_PATH") or f"{folder}/profiles.toml"
    return Path(os.path.expanduser(named))  # noqa: PTH111  # Path's raises if there is no home


def answers(url: str) -> bool:
    """Whether a server is up at this address. It may still refuse our credentials."""
    try:
        opener = build_opener(ProxyHandler({} if is_loopback(urlsplit(url).hostname) else None))
        with opener.open(f"{url.rstrip('/')}/health", timeout=_PATIENCE_SECONDS):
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


def _urls_in_settings() -> Iterator[object]:
    with suppress(OSError, ValueError):
        if Path(".env").is_file() and API_URL in Path(".env").read_text():  # or dotenv may warn
            yield dotenv_values(".env").get(API_URL)
    yield _setting(Path("prefect.toml"), "api", "url")
    yield _setting(Path("pyproject.toml"), "tool", "prefect", "api", "url")
    profile = os.environ.get("PREFECT_PROFILE") or _setting(profiles_file(), "active")
    yield _setting(profiles_file(), "profiles", str(profile), API_URL)


def _setting(file: Path, *keys: str) -> object:
    try:
        value: Any = tomllib.loads(file.read_text(encoding="utf-8"))
        for key in keys:
            value = value[key]
    except (OSError, ValueError, KeyError, TypeError):
        return None
    return value
