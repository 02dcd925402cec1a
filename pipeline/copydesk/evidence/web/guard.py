"""Links are untrusted, so none may lead to this machine or its network unless the policy says."""

import ipaddress
import socket
from collections.abc import Callable, Collection
from typing import Literal

Resolver = Callable[[str, int], list[str]]
Failure = Literal["gone", "no_such_host", "unread"]

_NAT64 = ipaddress.ip_network("64:ff9b::/96")
_UNICAST = ipaddress.ip_network("2000::/3")


class FetchFailed(Exception):
    """Why a page was not read. Only `gone` says for certain that it is not there."""

    def __init__(self, cause: str, failure: Failure = "unread") -> None:
        super().__init__(cause)
        self.failure = failure


def resolve(host: str, port: int) -> list[str]:
    """The host's addresses, from the system."""
    return [str(found[4][0]) for found in socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)]


def checked_addresses(
    host: str, port: int, allow_hosts: Collection[str], resolver: Resolver
) -> list[str]:
    """The addresses to connect to. Looking the name up again would let it change its answer."""
    try:
        addresses = list(dict.fromkeys(resolver(host, port)))
    except (OSError, UnicodeError) as error:
        if getattr(error, "errno", None) == socket.EAI_NONAME:
            raise FetchFailed(f"the host {host} was not found", "no_such_host") from None
        raise FetchFailed(f"the host {host} could not be looked up") from None
    allowed = host in allow_hosts or f"{host}:{port}" in allow_hosts
    if not addresses or not (allowed or all(map(is_public, addresses))):
        raise FetchFailed(f"refused, since {host} is not public (see facts.allow_hosts)")
    return addresses


def is_public(address: str) -> bool:
    """Whether anyone on the internet could reach this address, in any of its spellings."""
    ip = ipaddress.ip_address(address.partition("%")[0])
    if isinstance(ip, ipaddress.IPv6Address):
        translated = ipaddress.IPv4Address(ip.packed[-4:]) if ip in _NAT64 else None
        if inner := ip.ipv4_mapped or ip.sixtofour or translated:
            return is_public(str(inner))
        return ip in _UNICAST and ip.is_global
    return ip.is_global and not ip.is_multicast
