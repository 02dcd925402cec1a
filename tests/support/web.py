"""A loopback web server and a fake resolver, so that no test can reach another host.

    with Site({"/report": html("The bridge cost £4m.")}) as site:
        site.url("/report")

A route is a `Reply`, a list of them to give in turn, or a function of the query.
"""

import json
import socket
import threading
import time
from contextlib import suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple
from urllib.parse import parse_qsl, urlsplit

HOST = "news.test"


@dataclass
class Reply:
    body: bytes | str = b""
    status: int = 200
    headers: dict = field(default_factory=dict)
    drip: float = 0
    """Seconds between one byte of the body and the next."""
    hang_up: bool = False


class Seen(NamedTuple):
    path: str
    query: dict
    headers: dict


def html(text, title="A page", head=""):
    paragraphs = "".join(f"<p>{line}</p>" for line in text.splitlines())
    page = f"<html><head><title>{title}</title>{head}</head><body>{paragraphs}</body></html>"
    return Reply(page, headers={"Content-Type": "text/html; charset=utf-8"})


def as_json(data):
    return Reply(json.dumps(data), headers={"Content-Type": "application/json"})


def redirect(to):
    return Reply(status=302, headers={"Location": to})


def pdf(*pages, struck=()):
    """A real PDF. On the pages numbered in `struck`, an annotation strikes the first line out."""
    kids = " ".join(f"{4 + 2 * n} 0 R" for n in range(len(pages)))
    objects = [
        "<</Type/Catalog/Pages 2 0 R>>",
        f"<</Type/Pages/Kids[{kids}]/Count {len(pages)}>>",
        "<</Type/Font/Subtype/Type1/BaseFont/Helvetica/Encoding/WinAnsiEncoding>>",
    ]
    for number, text in enumerate(pages):
        lines = " 0 -14 Td ".join(f"({line}) Tj" for line in text.split("\n"))
        stream = f"BT /F1 12 Tf 72 720 Td {lines} ET"
        notes = "/Annots[<</Subtype/StrikeOut/Rect[72 717 300 731]>>]" * (number in struck)
        objects += [
            "<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Resources<</Font<</F1 3 0 R>>>>"
            f"{notes}/Contents {len(objects) + 2} 0 R>>",
            f"<</Length {len(stream)}>>stream\n{stream}\nendstream",
        ]
    body, table = "%PDF-1.4\n", "0000000000 65535 f \n"
    for number, content in enumerate(objects, 1):
        table += f"{len(body):010} 00000 n \n"
        body += f"{number} 0 obj\n{content}\nendobj\n"
    size = len(objects) + 1
    trailer = f"trailer\n<</Size {size}/Root 1 0 R>>\nstartxref\n{len(body)}\n%%EOF\n"
    return f"{body}xref\n0 {size}\n{table}{trailer}".encode("cp1252")


def loopback_resolver(host, port):
    """Every name under `.test` is this machine, and no other name exists."""
    if host == "127.0.0.1" or host.endswith(".test"):
        return ["127.0.0.1"]
    raise socket.gaierror(socket.EAI_NONAME, "Name or service not known")


class Site:
    def __init__(self, routes=None, tls=None):
        self.routes = routes or {}
        self.seen = []
        self._http = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._http.site = self
        self._scheme = "https" if tls else "http"
        if tls:
            self._http.socket = tls.wrap_socket(self._http.socket, server_side=True)

    def __enter__(self):
        threading.Thread(target=self._http.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self._http.shutdown()
        self._http.server_close()

    def url(self, path="", host=HOST):
        return f"{self._scheme}://{host}:{self._http.server_port}{path}"

    def hits(self, path):
        return [seen for seen in self.seen if seen.path == path]

    def reply_to(self, seen):
        self.seen.append(seen)
        route = self.routes.get(seen.path, Reply(status=404))
        if isinstance(route, list):
            route = route.pop(0) if len(route) > 1 else route[0]
        return route(seen.query) if callable(route) else route


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        parts = urlsplit(self.path)
        seen = Seen(parts.path, dict(parse_qsl(parts.query)), dict(self.headers))
        reply = self.server.site.reply_to(seen)
        if reply.hang_up:
            return
        body = reply.body.encode() if isinstance(reply.body, str) else reply.body
        with suppress(OSError):
            self.send_response(reply.status)
            for name, value in {"Content-Length": len(body), **reply.headers}.items():
                self.send_header(name, value)
            self.end_headers()
            for piece in [bytes([byte]) for byte in body] if reply.drip else [body]:
                self.wfile.write(piece)
                time.sleep(reply.drip)

    def log_message(self, *_):
        pass
