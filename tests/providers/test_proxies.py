"""Every connection goes to a loopback server. Only a proxy ever sees the name `models.test`."""

import socket
import threading
from contextlib import contextmanager

import pytest

from copydesk.core.errors import AccessDenied, PolicyError, ProviderError
from copydesk.policy import Policy
from copydesk.providers.gateway import Gateway
from support.asking import LIMA, ask
from support.model_server import Body, ModelServer, in_turn

pytestmark = pytest.mark.usefixtures("waits")


def far_away(api, url="http://models.test"):
    provider = {"api": api, "base_url": url}
    return Gateway(
        Policy.model_validate({"providers": {"x": provider}, "models": {"judge": "x/m"}})
    )


@contextmanager
def socks_proxy(server):
    """Greets one client as RFC 1928 says, and then has the model server answer it."""
    asked = []

    def serve():
        client, address = listener.accept()
        client.recv(257)
        client.sendall(b"\x05\x00")
        asked.append(client.recv(262)[5:-2].decode())
        client.sendall(b"\x05\x00\x00\x01" + bytes(6))
        server.answer_on(client, address)

    with socket.create_server(("127.0.0.1", 0)) as listener:
        threading.Thread(target=serve, daemon=True).start()
        yield f"socks5://127.0.0.1:{listener.getsockname()[1]}", asked


def test_a_socks_proxy_carries_the_call(api, monkeypatch):
    with ModelServer(in_turn(LIMA)) as server, socks_proxy(server) as (address, asked):
        monkeypatch.setenv("ALL_PROXY", address)
        assert ask(far_away(api)).city == "Lima"
    assert asked == ["models.test"]


def test_an_http_proxy_carries_the_call(api, monkeypatch):
    with ModelServer(in_turn(LIMA)) as proxy:
        monkeypatch.setenv("HTTP_PROXY", proxy.url)
        assert ask(far_away(api)).city == "Lima"
    assert proxy.requests[0].path.startswith("http://models.test/v1/")


@pytest.mark.parametrize("variable", ["HTTP_PROXY", "all_proxy"])
def test_a_server_on_this_machine_is_reached_directly(api, variable, monkeypatch):
    with ModelServer(in_turn(LIMA), api=api) as server, ModelServer(in_turn(LIMA)) as proxy:
        monkeypatch.setenv(variable, proxy.url)
        ask(Gateway(server.policy()))
    assert (len(server.requests), proxy.requests) == (1, [])


@pytest.mark.parametrize("status", [403, 407])
def test_a_proxys_refusal_is_not_blamed_on_the_key(api, status, monkeypatch):
    with ModelServer(in_turn(Body("<html>Access denied</html>", status))) as proxy:
        monkeypatch.setenv("HTTP_PROXY", proxy.url.replace("//", "//me:secret@"))
        with pytest.raises(AccessDenied, match="the proxy in HTTP_PROXY refused") as raised:
            ask(far_away(api))
    assert "secret" not in str(raised.value)
    assert "key" not in str(raised.value)


def test_a_proxy_that_opens_no_tunnel_is_named(api, monkeypatch):
    with ModelServer(in_turn(LIMA)) as proxy:  # it answers CONNECT with 501
        monkeypatch.setenv("HTTPS_PROXY", proxy.url)
        with pytest.raises(ProviderError, match="through the proxy in HTTPS_PROXY: 501"):
            ask(far_away(api, "https://models.test"))


@pytest.mark.parametrize("address", ["socks4://me:secret@127.0.0.1:1", "http://127.0.0.1:port"])
def test_a_proxy_that_cannot_be_used_is_named(api, address, monkeypatch):
    monkeypatch.setenv("ALL_PROXY", address)
    with pytest.raises(PolicyError, match="ALL_PROXY cannot be used") as raised:
        ask(far_away(api))
    assert "secret" not in str(raised.value)
