"""A loopback server that speaks both model APIs, so that tests drive the real clients.

    with ModelServer(lambda request: {"deductions": []}) as server:
        Path("policy.yaml").write_text(server.policy_yaml(judge={"runs": 3}))
        ...
        assert "the draft" in server.requests[0].text

The script gets each `Received` request and returns the reply's JSON (a dict or list), its text
(a str), or an `Answer`, `Body` or `Drop`. Inside the `with`, the key's variable holds a dummy.
"""

import json
import os
import socket
import threading
import time
from contextlib import suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import yaml

from copydesk.policy import Policy

KEY_ENV = "COPYDESK_TEST_KEY"
KEY = "dummy-key-for-tests"
MODEL = "claude-sonnet-5-6"
_FINISH = {"end_turn": "stop", "max_tokens": "length", "refusal": "content_filter"}


class Received(dict):
    """A request's JSON body, with its path, its headers and when it came."""

    def __init__(self, body, path, headers):
        super().__init__(body)
        self.path = path
        self.headers = {name.lower(): value for name, value in headers.items()}
        self.at = time.monotonic()

    @property
    def blocks(self):
        """The system prompt's blocks and then the messages', on either API."""
        contents = [self.get("system", []), *(message["content"] for message in self["messages"])]
        lists = [[{"type": "text", "text": c}] if isinstance(c, str) else c for c in contents]
        return [block for blocks in lists for block in blocks]

    @property
    def text(self):
        return "\n".join(block["text"] for block in self.blocks if block["type"] == "text")

    @property
    def wants(self):
        """The top-level fields of the schema asked for, such as `{"deductions"}`."""
        asked = self.get("output_config", {}).get("format") or self.get("response_format", {})
        return set(asked.get("json_schema", asked).get("schema", {}).get("properties", ()))


@dataclass
class Answer:
    """A model's reply: text, JSON data, or with `message` a whole Anthropic body, streamed."""

    content: object = ""
    stop_reason: str = "end_turn"
    usage: dict | None = None
    """In Anthropic's words; by default a token for every four characters. `{}` reports none."""
    message: dict | None = None
    stream: bool = True
    break_off: dict | str | None = None
    """After the first token: an error body to send, "drop" to hang up, or "end" to stop short."""
    first_token: object = None
    """Called just before the first token is sent."""
    pings: int = 0
    """How many to send before the first token, 20 ms apart."""


@dataclass
class Body:
    """An HTTP response exactly as given."""

    body: object
    status: int = 200
    headers: dict = field(default_factory=dict)


@dataclass
class Endless:
    """Send this again and again, until the client hangs up."""

    piece: str


class Drop:
    """Hang up without answering."""


def error(status, kind="api_error", message="It went wrong", **headers):
    """An API error. `retry_after=1` becomes that header."""
    body = {"type": "error", "error": {"type": kind, "message": message}}
    return Body(body, status, {name.replace("_", "-"): str(v) for name, v in headers.items()})


def in_turn(*replies):
    """A script that gives these replies in order, and then the last one again and again."""
    left = list(replies)
    return lambda request: left.pop(0) if len(left) > 1 else left[0]


class ModelServer:
    """`latency` is the seconds before the first token, and `writing` the seconds after it."""

    def __init__(self, script, *, api="anthropic", latency=0.0, writing=0.0, models=(MODEL,)):
        self.script, self.api, self.models = script, api, models
        self.latency, self.writing = latency, writing
        self.requests = []
        self.most_at_once = self._at_once = 0
        self._lock = threading.Lock()
        self._http = _Server(("127.0.0.1", 0), _Handler)
        self._http.owner = self
        self.url = f"http://127.0.0.1:{self._http.server_port}"

    def __enter__(self):
        self._outer_key = os.environ.get(KEY_ENV)
        os.environ[KEY_ENV] = KEY
        threading.Thread(target=self._http.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self._http.shutdown()
        self._http.server_close()
        if self._outer_key is None:
            os.environ.pop(KEY_ENV, None)

    def policy_data(self, **sections):
        """A policy that sends every role here, with `sections` laid over it."""
        name = "anthropic" if self.api == "anthropic" else "local"
        provider = {"api": self.api, "key_env": KEY_ENV, "base_url": self.url}
        own = {"providers": {name: provider}, "models": {"judge": f"{name}/{MODEL}"}}
        return {"engine": "models", **own, **sections}

    def policy(self, **sections):
        return Policy.model_validate(self.policy_data(**sections))

    def policy_yaml(self, **sections):
        return yaml.safe_dump(self.policy_data(**sections), sort_keys=False)

    def answer_on(self, connection, address):
        """Serve a client that connected somewhere else, as to a proxy."""
        self._http.process_request(connection, address)

    def _in_flight(self, change):
        with self._lock:
            self._at_once += change
            self.most_at_once = max(self.most_at_once, self._at_once)


class _Server(ThreadingHTTPServer):
    request_queue_size = 128


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def log_message(self, *_):
        pass

    def do_GET(self):
        if self.headers.get("Authorization", f"Bearer {KEY}") != f"Bearer {KEY}":
            self._whole(error(401, "authentication_error", "invalid key"))
        elif isinstance(self.server.owner.models, Body):
            self._whole(self.server.owner.models)
        else:
            self._whole(Body({"data": [{"id": name} for name in self.server.owner.models]}))

    def do_POST(self):
        owner = self.server.owner
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        request = Received(body, self.path, self.headers)
        owner.requests.append(request)
        owner._in_flight(+1)
        try:
            reply = owner.script(request)
            time.sleep(owner.latency)
            with suppress(ConnectionError):
                self._send(request, reply)
        finally:
            owner._in_flight(-1)

    def _send(self, request, reply):
        if reply is Drop or isinstance(reply, Drop):
            return self._hang_up()
        if isinstance(reply, Body):
            return self._whole(reply)
        if isinstance(reply, Endless):
            self._head(200, {"Content-Type": "text/event-stream"})
            while True:
                self.wfile.write(reply.piece.encode())
                time.sleep(0.02)
        answer = reply if isinstance(reply, Answer) else Answer(reply)
        message = answer.message or _message(request, answer)
        chat = request.path.endswith("/chat/completions")
        if not (answer.stream and request.get("stream")):
            return self._whole(Body(_completion(message) if chat else message))
        return self._stream(answer, _chunks(message) if chat else _events(message))

    def _stream(self, answer, events):
        self._head(200, {"Content-Type": "text/event-stream", "Transfer-Encoding": "chunked"})
        begun = False
        for event in events:
            first = not begun and event.get("type", "content_block_delta") == "content_block_delta"
            if first and answer.first_token:
                answer.first_token()
            for _ in range(answer.pings if first else 0):
                self._event({"type": "ping"})
                time.sleep(0.02)
            self._event(event)
            if first:
                begun = True
                if answer.break_off == "drop":
                    return self._hang_up()
                if isinstance(answer.break_off, dict):
                    self._event(answer.break_off)
                if answer.break_off:
                    break
                time.sleep(self.server.owner.writing)
        return self.wfile.write(b"0\r\n\r\n")

    def _event(self, event):
        name = f"event: {event['type']}\n" if "type" in event else ""
        data = f"{name}data: {json.dumps(event, ensure_ascii=False)}\n\n"
        data = data.encode(errors="backslashreplace")
        self.wfile.write(b"%x\r\n%s\r\n" % (len(data), data))

    def _whole(self, reply):
        data = (reply.body if isinstance(reply.body, str) else json.dumps(reply.body)).encode()
        own = {"Content-Type": "application/json", "Content-Length": str(len(data))}
        self._head(reply.status, own | reply.headers)
        self.wfile.write(data)

    def _head(self, status, headers):
        self.send_response(status)
        for name, value in {**headers, "Connection": "close"}.items():
            self.send_header(name, value)
        self.end_headers()

    def _hang_up(self):
        self.close_connection = True
        self.connection.shutdown(socket.SHUT_RDWR)


def _message(request, answer):
    text = answer.content if isinstance(answer.content, str) else json.dumps(answer.content)
    counted = {"input_tokens": len(request.text) // 4, "output_tokens": len(text) // 4}
    return {
        "id": "msg_test",
        "type": "message",
        "role": "assistant",
        "model": request["model"],
        "content": [{"type": "text", "text": text}],
        "stop_reason": answer.stop_reason,
        "usage": counted if answer.usage is None else answer.usage,
    }


def _halves(text):
    return text[: len(text) // 2], text[len(text) // 2 :]


def _events(message):
    stop = {name: message.get(name) for name in ("stop_reason", "stop_details")}
    usage = message.get("usage", {})
    so_far = {**usage, "output_tokens": 1} if usage else {}
    opening = {**message, **dict.fromkeys(stop), "content": [], "usage": so_far}
    yield {"type": "message_start", "message": opening}
    yield {"type": "ping"}
    for index, block in enumerate(message["content"]):
        empty, deltas = _split(block)
        yield {"type": "content_block_start", "index": index, "content_block": empty}
        for delta in deltas:
            yield {"type": "content_block_delta", "index": index, "delta": delta}
        yield {"type": "content_block_stop", "index": index}
    written = {name: usage[name] for name in ("output_tokens",) if name in usage}
    yield {"type": "message_delta", "delta": stop, "usage": written}
    yield {"type": "message_stop"}


def _split(block):
    """A block as it opens, and the deltas that complete it."""
    if block["type"] == "text":
        cited = [{"type": "citations_delta", "citation": c} for c in block.get("citations") or ()]
        words = [{"type": "text_delta", "text": half} for half in _halves(block["text"])]
        return {**block, "text": "", **({"citations": []} if cited else {})}, cited + words
    if block["type"] == "thinking":
        names = ("thinking", "signature")
        deltas = [{"type": f"{name}_delta", name: block[name]} for name in names]
        return {**block, **dict.fromkeys(names, "")}, deltas
    if "input" in block:
        halves = _halves(json.dumps(block["input"]))
        deltas = [{"type": "input_json_delta", "partial_json": half} for half in halves]
        return {**block, "input": {}}, deltas
    return block, []


def _completion(message):
    said = {"role": "assistant", "content": message["content"][0]["text"]}
    finish = _FINISH.get(message["stop_reason"], message["stop_reason"])
    completion = {"choices": [{"index": 0, "message": said, "finish_reason": finish}]}
    if usage := message["usage"]:
        cached = usage.get("cache_read_input_tokens", 0)
        completion["usage"] = {
            "prompt_tokens": usage["input_tokens"] + cached,
            "prompt_tokens_details": {"cached_tokens": cached},
            "completion_tokens": usage["output_tokens"],
        }
    return completion


def _chunks(message):
    whole = _completion(message)
    choice = whole["choices"][0]
    for half in _halves(choice["message"]["content"]):
        yield {"choices": [{"index": 0, "delta": {"content": half}, "finish_reason": None}]}
    yield {"choices": [{"index": 0, "delta": {}, "finish_reason": choice["finish_reason"]}]}
    yield {"choices": [], "usage": whole.get("usage")}
