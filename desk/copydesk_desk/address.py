"""Where the desk listens, and who may come in. Nothing here loads the web server."""

import os
import socket
from dataclasses import dataclass
from ipaddress import ip_address
from typing import Self
from urllib.parse import urlsplit

from copydesk.core.errors import BadInput

LOOPBACK = "127.0.0.1"
DEFAULT_PORT = 4300
LOGIN = "PREFECT_SERVER_API_AUTH_STRING"
"""The variable that holds `user:password`. One login serves the desk and Prefect."""
PUBLIC_URL = "COPYDESK_DESK_URL"
"""The variable that holds the desk's public address, for use behind a proxy or a host name."""


@dataclass(frozen=True)
class Access:
    """The host names that the desk answers to, and the login that it requires."""

    host: str = LOOPBACK
    login: str | None = None
    public_url: str | None = None

    @classmethod
    def for_host(cls, host: str) -> Self:
        """Read the settings. Raises `BadInput` if other machines could come in with no login."""
        login, url = os.environ.get(LOGIN) or None, public_url()
        is_published = url and not is_loopback(urlsplit(url).hostname)
        if login is None and (is_published or not is_loopback(host)):
            cause = PUBLIC_URL if is_loopback(host) else f"--host {host}"
            raise BadInput(
                f"{cause} lets other machines in, so it needs a password:"
                f" set {LOGIN} to user:password"
            )
        return cls(host, login, url)

    def answers_to(self, name: str) -> bool:
        """Whether the name in a Host header is ours. Refusing others prevents DNS rebinding."""
        if is_loopback(name) or name == urlsplit(self.public_url or "").hostname:
            return True
        if is_loopback(self.host):
            return False
        try:
            ip_address(name)
        except ValueError:
            return name in (self.host.lower(), socket.gethostname().lower())
        return True  # an IP address cannot be rebound


def public_url() -> str | None:
    """The address that editors use, if the environment gives one."""
    if not (url := os.environ.get(PUBLIC_URL, "").rstrip("/")):
        return None
    try:
        parts = urlsplit(url)
        if parts.scheme in ("http", "https") and parts.hostname and not parts.path:
            return url
    except ValueError:
        pass
    raise BadInput(f"{PUBLIC_URL} must look like https://desk.example.org, with no path")


def is_loopback(host: str | None) -> bool:
    """Whether only this machine can reach the host."""
    try:
        return host == "localhost" or ip_address(host or "").is_loopback
    except ValueError:
        return False


def listen(host: str, port: int, flag: str = "--port") -> socket.socket:
    """A socket on this address, or an error that names the flag to change."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family)
    except OSError as error:
        cause = str(error.strerror).partition(" (")[0]
        raise BadInput(f"cannot listen on {host}:{port}: {cause}; choose another {flag}") from None


def url_of(host: str, port: int) -> str:
    """The address at which this machine reaches a server that listens there."""
    name = {"0.0.0.0": LOOPBACK, "::": "::1"}.get(host, host)
    return f"http://{f'[{name}]' if ':' in name else name}:{port}"
