"""What gates and the fixer need to know about models. Nothing here imports an SDK."""

import json
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import asdict, dataclass
from functools import cached_property
from hashlib import sha256
from threading import Event
from typing import Any, Protocol, TypeVar

from pydantic import BaseModel

from copydesk.core.result import Usage
from copydesk.policy.models import Effort, Role

T = TypeVar("T")
Item = TypeVar("Item")
Shape = TypeVar("Shape", bound=BaseModel)
Started = Callable[[], None]

BROKE_OFF = "broke_off"
"""The stop reason of a reply that never arrived whole, and was asked for again."""
THINKING = "thinking"
"""The stop detail of a reply that broke off after thinking, which the stream does not count."""
PROMPT_CUT = "prompt_cut"
"""The stop reason of a reply to a prompt that the server shortened without saying so."""


class Pending(Exception):
    """The call waits for a message batch, so the run stops here and is replayed later.

    It is no `CopydeskError`, as nothing has failed. Calls that do not depend on each other should
    all be made before it is raised, so that they share a batch: see `side_by_side`.
    """


@dataclass(frozen=True)
class Text:
    """Text in a prompt. `cache` ends a prefix that later calls will repeat."""

    text: str
    cache: bool = False


@dataclass(frozen=True)
class Image:
    """An image in a prompt."""

    data: bytes
    media_type: str
    cache: bool = False


@dataclass(frozen=True)
class Prompt:
    """What a model is asked, before an adapter puts it in its provider's format."""

    system: str
    parts: tuple[Text | Image, ...]
    max_tokens: int = 8000
    tools: tuple[dict[str, Any], ...] = ()
    """Anthropic's server tools, such as web search."""
    paused: tuple[dict[str, Any], ...] = ()
    """The assistant's blocks so far, to be sent back untouched after `pause_turn`."""


@dataclass(frozen=True)
class Request:
    """One attempt at one call."""

    role: Role
    key: str
    """The call's place in its run, such as `judge/round-1/panel-1/run-3`."""
    model: str
    """As in the policy: `provider/model`."""
    prompt: Prompt
    schema: dict[str, Any] | None = None
    """The JSON Schema that the reply must fit. The system prompt spells it out too."""
    effort: Effort | None = None
    """None leaves it to the provider."""

    @property
    def model_id(self) -> str:
        """The model as its provider names it."""
        return self.model.partition("/")[2]

    @cached_property
    def digest(self) -> str:
        """A hash of the model, prompt, schema and effort, used to look up a saved reply."""
        asked = [self.model, asdict(self.prompt), self.schema]
        if self.effort:  # a call without one keeps the digest that it was saved under
            asked.append(self.effort)
        text = json.dumps(asked, sort_keys=True, default=lambda data: sha256(data).hexdigest())
        return sha256(text.encode()).hexdigest()


class Reply(BaseModel):
    """What came back from one call."""

    text: str
    stop_reason: str
    """In Anthropic's words, such as `end_turn`, whichever API answered."""
    stop_detail: str | None = None
    """Any further detail on why it stopped, such as a refusal's category."""
    blocks: list[dict[str, Any]] = []
    usage: Usage = Usage()


class Call(BaseModel):
    """One finished model call, as the store keeps it. Its first fields are its `Request`'s."""

    key: str
    digest: str
    role: Role
    model: str
    reply: Reply
    error: str | None = None
    """Why the reply could not be used. Such a call is still paid for."""
    batch: str | None = None
    """The message batch that answered it, if one did."""


Adapter = Callable[[Request, Started], Reply]
"""Makes one attempt at a request, in any thread, and calls `started` as tokens arrive.

It raises `failures.Transient` if another attempt may succeed, and any other `ProviderError` if not.
The gateway does the rest: budget, retries, prices and validation.
"""


class Journal(Protocol):
    """Remembers calls, so that a run that was killed does not pay for them again."""

    @property
    def paid(self) -> Sequence[Usage]:
        """What each call used before the run was killed, whether or not it is asked again."""

    def recall(self, key: str, digest: str) -> Reply | None:
        """Return the saved reply to this call, or None. Its usage is zero if `paid` includes it."""

    def record(self, call: Call) -> None:
        """Save a finished call."""

    def reject(self, key: str, digest: str, error: str) -> None:
        """Mark the recalled reply as unusable. One from a batch is saved before it is read."""


def fenced(label: str, text: str) -> str:
    """Wrap untrusted text in tags that it cannot close, since they carry its own hash."""
    tag = f"{label}-{sha256(text.encode(errors='replace')).hexdigest()[:8]}"
    return f"<{tag}>\n{text}\n</{tag}>"


def staggered(calls: Sequence[Callable[[Started], T]]) -> list[T]:
    """Start one call, then the rest at its first token, when its prompt is in the cache."""
    warm = Event()
    pool = ThreadPoolExecutor(len(calls))
    first = pool.submit(calls[0], warm.set)
    first.add_done_callback(lambda _: warm.set())
    warm.wait()
    rest = [] if first.done() and _has_failed(first) else calls[1:]  # they would fail alike
    return _results(pool, [first, *(pool.submit(call, lambda: None) for call in rest)])


def side_by_side(work: Callable[[Item], T], items: Iterable[Item], at_once: int) -> list[T]:
    """Map `work` over the items in threads. A failure cancels the rest, but `Pending` does not."""
    pool = ThreadPoolExecutor(at_once)
    return _results(pool, [pool.submit(work, item) for item in items])


def _results(pool: ThreadPoolExecutor, futures: Sequence[Future[T]]) -> list[T]:
    """Return every result. After a failure, cancel queued calls and wait for running ones.

    Running calls are already paid for, so only Ctrl-C abandons them.
    """
    try:
        for failed in filter(_has_failed, futures):
            pool.shutdown(cancel_futures=True)
            failed.result()
        return [future.result() for future in futures]
    finally:
        pool.shutdown(wait=False, cancel_futures=True)


def _has_failed(future: Future[T]) -> bool:
    return not isinstance(future.exception(), Pending | None)
