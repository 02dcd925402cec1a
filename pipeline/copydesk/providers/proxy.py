"""Which proxy, if any, the environment puts between copydesk and a provider."""

from contextlib import suppress
from dataclasses import dataclass, field
from ipaddress import ip_address, ip_network
from urllib.parse import urlsplit
from urllib.request import getproxies, proxy_bypass

from copydesk.core.errors import PolicyError

_SCHEMES = ("http", "https", "socks5", "socks5h")


@dataclass(frozen=True)
class Proxy:
    """It prints as the variable that names it, since its address may hold a password."""

    variable: str
    url: str = field(repr=False)

    def __str__(self) -> str:
        return f"the proxy in {self.variable}"


def proxy_for(url: str) -> Proxy | None:
    """The usual variables' choice, except that a server on this machine is reached directly."""
    parts, named = urlsplit(url), getproxies()
    scheme = next((scheme for scheme in (parts.scheme, "all") if named.get(scheme)), None)
    if scheme is None or _is_direct(parts.hostname or "", named.get("no", "")):
        return None
    if proxy_bypass(parts.netloc.rpartition("@")[2]):
        return None
    address = named[scheme] if "://" in named[scheme] else f"http://{named[scheme]}"
    proxy = Proxy(f"{scheme.upper()}_PROXY", address)
    with suppress(ValueError):
        through = urlsplit(address)
        if through.scheme in _SCHEMES and through.hostname and through.port != 0:
            return proxy
    raise PolicyError(
        f"{proxy.variable} should be an address such as http://proxy:3128 or socks5://proxy:1080"
    )


def _is_direct(host: str, no_proxy: str) -> bool:
    """Whether the host is this machine, or in a range that NO_PROXY lists, which urllib ignores."""
    try:
        address = ip_address(host)
    except ValueError:
        return host.rstrip(".").rpartition(".")[2] == "localhost"
    for entry in no_proxy.split(","):
        with suppress(ValueError):
            if address in ip_network(entry.strip(), strict=False):
                return True
    return address.is_loopback or address.is_unspecified
