"""The loopback model server, with Anthropic's Message Batches as its documentation gives them.

A batch's requests are put to the same script as direct ones, when the batch ends. A script's
`error(...)` becomes an errored result, and `Lost("expired")` an expired one.
"""

import json
import random
import re
from collections import Counter
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from urllib.parse import parse_qs, urlsplit

from support.model_server import (
    KEY,
    Answer,
    Body,
    Drop,
    ModelServer,
    Received,
    _Handler,
    _message,
    error,
)

PATH = "/v1/messages/batches"
KINDS = ("processing", "succeeded", "errored", "canceled", "expired")


@dataclass
class Lost:
    """A result with no reply: "expired" or "canceled", or None for no line at all."""

    kind: str | None


@dataclass
class Batch:
    id: str
    requests: dict
    size: int = 0
    created: datetime = field(default_factory=lambda: datetime.now(UTC))
    cancelled: bool = False
    looks: int = 0
    results: list | None = None


class BatchServer(ModelServer):
    """A batch ends at its second look, unless `holding`.

    `fault(action)` may give a reply in place of the API's to "create", "retrieve", "results",
    "list" or "cancel"; and to "created", once the batch is running.
    """

    def __init__(self, script, *, holding=False, most_bytes=256_000_000, **options):
        super().__init__(script, **options)
        self._http.RequestHandlerClass = _BatchHandler
        self.holding, self.most_bytes = holding, most_bytes
        self.fault = lambda action: None
        self.done_before_cancel = 0
        """How many of a cancelled batch's requests are answered all the same."""
        self.results_host = self.url
        self.batches = []
        self.answered = []
        """The batched requests that were billed. `requests` holds the direct ones."""

    @property
    def sizes(self):
        return [len(batch.requests) for batch in self.batches]

    def policy_data(self, nightly=(), **sections):
        nightly = {"batches": True, "poll_seconds": 0.01, **dict(nightly)}
        return super().policy_data(nightly=nightly, **sections)

    def add(self, requests, size=0):
        batch = Batch(f"msgbatch_{len(self.batches):024}", requests, size)
        self.batches.append(batch)
        return batch

    def create(self, data, headers):
        if len(data) > self.most_bytes:
            return error(413, "request_too_large", "Request exceeds the maximum size")
        items = json.loads(data)["requests"]
        ids = [item["custom_id"] for item in items]
        legal = all(re.fullmatch(r"[a-zA-Z0-9_-]{1,64}", id) for id in ids)
        if not (legal and 0 < len(set(ids)) == len(ids) <= 100_000):
            return error(400, "invalid_request_error", "requests: bad custom_id or count")
        requests = {item["custom_id"]: Received(item["params"], PATH, headers) for item in items}
        batch = self.add(requests, len(data))
        return self.fault("created") or Body(self.status(batch))

    def look(self, batch):
        with self._lock:
            batch.looks += 1
            if batch.results is None and batch.looks > 1 and (batch.cancelled or not self.holding):
                self.end(batch)
        return self.status(batch)

    def end(self, batch):
        results = []
        for number, (id, request) in enumerate(batch.requests.items()):
            called_off = batch.cancelled and number >= self.done_before_cancel
            result = {"type": "canceled"} if called_off else self._result(request)
            results.append({"custom_id": id, "result": result})
        random.Random(0).shuffle(results)
        batch.results = results

    def _result(self, request):
        reply = self.script(request)
        if request.get("stream"):
            reply = error(400, "invalid_request_error", "stream: not supported in a batch")
        if isinstance(reply, Lost):
            return {"type": reply.kind}
        if isinstance(reply, Body):
            return {"type": "errored", "error": reply.body}
        answer = reply if isinstance(reply, Answer) else Answer(reply)
        self.answered.append(request)
        return {"type": "succeeded", "message": answer.message or _message(request, answer)}

    def status(self, batch):
        ended = batch.results is not None
        counts = Counter(line["result"]["type"] or "errored" for line in batch.results or ())
        counts["processing"] = 0 if ended else len(batch.requests)
        running = "canceling" if batch.cancelled else "in_progress"
        return {
            "id": batch.id,
            "type": "message_batch",
            "processing_status": "ended" if ended else running,
            "request_counts": {kind: counts[kind] for kind in KINDS},
            "ended_at": datetime.now(UTC).isoformat() if ended else None,
            "created_at": batch.created.isoformat(),
            "expires_at": (batch.created + timedelta(days=1)).isoformat(),
            "archived_at": None,
            "cancel_initiated_at": batch.created.isoformat() if batch.cancelled else None,
            "results_url": f"{self.results_host}{PATH}/{batch.id}/results" if ended else None,
        }

    def page(self, query):
        newest = self.batches[::-1]
        if after := query.get("after_id"):
            newest = newest[[batch.id for batch in newest].index(after[0]) + 1 :]
        limit = int(query.get("limit", [20])[0])
        data = [self.look(batch) for batch in newest[:limit]]
        return {"data": data, "has_more": len(newest) > limit}


class _BatchHandler(_Handler):
    def do_GET(self):
        self._serve() if self.path.startswith(PATH) else super().do_GET()

    def do_POST(self):
        self._serve() if self.path.startswith(PATH) else super().do_POST()

    def _serve(self):
        data = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        reply = self._reply(data)
        self._hang_up() if reply is Drop else self._whole(reply)

    def _reply(self, data):
        server, url = self.server.owner, urlsplit(self.path)
        if self.headers.get("Authorization") != f"Bearer {KEY}":
            return error(401, "authentication_error", "invalid key")
        id, _, action = url.path.removeprefix(PATH).strip("/").partition("/")
        action = action or ("retrieve" if id else "create" if self.command == "POST" else "list")
        if fault := server.fault(action):
            return fault
        if action == "create":
            return server.create(data, self.headers)
        if action == "list":
            return Body(server.page(parse_qs(url.query)))
        batch = next((batch for batch in server.batches if batch.id == id), None)
        if batch is None:
            return error(404, "not_found_error", "No such batch")
        if action == "results":
            lines = (line for line in batch.results if line["result"]["type"])
            text = "".join(f"{json.dumps(line, ensure_ascii=False)}\n" for line in lines)
            return Body(text, headers={"Content-Type": "application/x-jsonl"})
        if action == "cancel":
            batch.cancelled = True
            return Body(server.status(batch))
        return Body(server.look(batch))
