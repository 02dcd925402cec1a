"""A provider's address and key, as the policy and the environment give them."""

import os
import re
from dataclasses import dataclass, field
from ipaddress import ip_address
from typing import Self
from urllib.parse import urlsplit
from urllib.request import getproxies, proxy_bypass

from copydesk.core.errors import AccessDenied, PolicyError
from copydesk.policy import Policy
from copydesk.policy.models import ANTHROPIC, Provider, is_address

WORKSPACE_VARIABLE = "ANTHROPIC_WORKSPACE_ID"


@dataclass(frozen=True)
class Endpoint:
    """A provider that can be called. It prints as its name and address, never its key."""

    name: str
    provider: Provider
    url: str
    """The base URL, to which the SDK adds its paths."""
    key: str | None = field(repr=False)
    workspace_id: str | None = None

    @classmethod
    def of(cls, policy: Policy, name: str) -> Self:
        """The named provider, or `AccessDenied` if its key is missing."""
        provider = policy.providers[name]
        url, key = _url(provider), _key(name, provider)
        return cls(name, provider, url, key, _workspace_id(name, provider))

    def __str__(self) -> str:
        parts = urlsplit(self.url)
        return f"{self.name} at {parts.scheme}://{parts.netloc.rpartition('@')[2]}{parts.path}"

    @property
    def is_local(self) -> bool:
        """Whether the server is on this machine, so that no proxy is used."""
        host = urlsplit(self.url).hostname or ""
        try:
            return ip_address(host).is_loopback or ip_address(host).is_unspecified
        except ValueError:
            return host.rstrip(".").rpartition(".")[2] == "localhost"

    @property
    def proxy(self) -> str | None:
        """The proxy in use, if any, named by its variable because its URL may hold a password."""
        parts = urlsplit(self.url)
        if self.is_local or proxy_bypass(parts.hostname or ""):
            return None
        schemes = [scheme for scheme in (parts.scheme, "all") if getproxies().get(scheme)]
        return f"the proxy in {schemes[0].upper()}_PROXY" if schemes else None

    def redact(self, text: str) -> str:
        """A server's words, fit for one line of an error: short, and without the key."""
        # A placeholder such as "x" is no secret, and hiding it would garble the message.
        if self.key and len(self.key) >= 8:
            text = text.replace(self.key, "[key]")
        return " ".join(text.split())[:300]


def _url(provider: Provider) -> str:
    url = provider.base_url or os.environ.get("ANTHROPIC_BASE_URL") or "https://api.anthropic.com"
    if not is_address(url):
        raise PolicyError("ANTHROPIC_BASE_URL should be an address such as http://localhost:8080")
    url = url.rstrip("/")
    # The two APIs disagree on whether `/v1` is part of the address, so either form is taken.
    if provider.api == "anthropic":
        return url.removesuffix("/v1")
    return url if urlsplit(url).path else f"{url}/v1"


def _workspace_id(name: str, provider: Provider) -> str | None:
    if provider.workspace_id or name != ANTHROPIC:
        return provider.workspace_id
    named = os.environ.get(WORKSPACE_VARIABLE, "").strip()
    if not re.fullmatch(r"[A-Za-z0-9_-]*", named):
        raise PolicyError(f"{WORKSPACE_VARIABLE} should be a workspace's id, as in wrkspc_01AbC")
    return named or None


def _key(name: str, provider: Provider) -> str | None:
    if provider.key_env is None:
        return None
    key = os.environ.get(provider.key_env, "").strip()
    if not key:
        raise AccessDenied(
            f"{provider.key_env} is not set; put the key for {name} in it, or use --engine rules"
        )
    if not (key.isascii() and key.isprintable()):
        raise AccessDenied(f"{provider.key_env} holds characters that no key has; copy it again")
    return key
