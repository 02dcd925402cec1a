"""Make a run's model calls, with the journal, the budget, retries and validation."""

import json
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from functools import cache, partial
from threading import Lock
from typing import Any

from copydesk.core.errors import AccessDenied, BadReply, CutOff
from copydesk.core.result import Usage
from copydesk.policy import Policy
from copydesk.policy.models import Role, provider_of
from copydesk.providers import failures, prices, replies
from copydesk.providers.base import (
    THINKING,
    Adapter,
    Call,
    Journal,
    Pending,
    Prompt,
    Reply,
    Request,
    Shape,
    Started,
    T,
)
from copydesk.providers.budget import RunBudget, SharedBudget
from copydesk.providers.endpoint import Endpoint
from copydesk.providers.outbox import Outbox, PendingCall

_ROOM_TO_THINK = 8000
_BLANKS: dict[Any, Any] = {"array": [], "boolean": True, "integer": 0, "number": 0, "string": ""}


class Gateway:
    """Makes one run's model calls, within the limits of `policy.loop`. Threads may share it.

    A call raises `LimitReached` rather than overspend, `BadReply` for an answer that cannot be
    used, `ProviderError` once retries are spent, and `Pending` if it waits for a message batch.
    """

    def __init__(
        self,
        policy: Policy,
        journal: Journal | None = None,
        shared: SharedBudget | None = None,
        adapter: Adapter | None = None,
        outbox: Outbox | None = None,
    ) -> None:
        self._policy = policy
        self._journal = journal
        self._shared = shared
        self._stand_in = adapter
        self._outbox = outbox
        self._budget = RunBudget(policy.loop.max_cost_usd, policy.loop.max_tokens)
        self._connect = cache(partial(_connect, policy))
        self.usage = Usage()
        """What the run has used so far, replayed calls included."""
        self._lock = Lock()
        for usage in () if journal is None else journal.paid:
            self._budget.charge(self._count(usage))

    def check_keys(self, roles: Iterable[Role]) -> None:
        """Raise `AccessDenied` now if a key that these roles need is missing."""
        if self._stand_in is None:
            with self._sharing_denial():
                for role in roles:
                    for model in self._policy.models.of(role):
                        Endpoint.of(self._policy, provider_of(model))

    def ask(
        self,
        role: Role,
        prompt: Prompt,
        shape: type[Shape],
        *,
        key: str,
        run_index: int = 0,
        started: Started | None = None,
    ) -> Shape:
        """A reply validated as `shape`. `run_index` picks among the role's models."""
        schema = replies.schema_of(shape)
        model = self._policy.models.pick(role, run_index)
        prompt = replies.with_schema(prompt, schema)
        request = Request(role, key, model, prompt, schema)
        return self._with_higher_limits(request, partial(replies.validated, shape=shape), started)

    def send(self, role: Role, prompt: Prompt, *, key: str) -> Reply:
        """A reply with no schema, for server tools. It may stop at `pause_turn`."""
        request = Request(role, key, self._policy.models.pick(role), prompt)
        return self._with_higher_limits(request, partial(replies.finished, may_pause=True), None)

    def _with_higher_limits(
        self, request: Request, read: Callable[[Reply], T], started: Started | None
    ) -> T:
        """Make the call, and make it again with a higher limit if the reply is cut off."""
        provider = self._policy.providers[provider_of(request.model)]
        effort, started = provider.effort.get(request.role), started or (lambda: None)
        cut_off: list[CutOff] = []
        for limit in _limits(request.prompt.max_tokens, provider.max_output_tokens):
            prompt = replace(request.prompt, max_tokens=limit)
            try:
                return self._call(replace(request, prompt=prompt, effort=effort), read, started)
            except CutOff as error:
                cut_off.append(error)
            except failures.Rejected:
                if not cut_off:
                    raise
                break  # the model cannot write that much
        raise cut_off[-1]

    def _call(self, request: Request, read: Callable[[Reply], T], started: Started) -> T:
        journal = self._journal
        saved = None if journal is None else journal.recall(request.key, request.digest)
        if saved is not None:
            self._budget.charge(self._count(saved.usage))
        elif self._outbox and self._outbox.takes(request):
            price = prices.in_batch(self._policy.prices.get(request.model))
            most = prices.ceiling(request.prompt, price)
            self._budget.defer(most)
            self._outbox.calls.append(PendingCall(request, most))
            raise Pending
        reply = saved or failures.with_retries(partial(self._attempt, request, started))
        try:
            answer = read(reply)
        except BadReply as error:
            if saved is None:
                self._record(request, reply, str(error))
            elif journal is not None:
                journal.reject(request.key, request.digest, str(error))
            raise type(error)(f"{request.model}: {error}") from None
        if saved is None:
            self._record(request, reply)
        return answer

    def _attempt(self, request: Request, started: Started) -> Reply:
        """Reserve the most that the call can cost, make it once, and settle for what it used."""
        price = self._policy.prices.get(request.model)
        most, used = prices.ceiling(request.prompt, price), Usage()

        def billed(reply: Reply) -> Reply:
            nonlocal used
            counted = reply.usage.tokens and reply.stop_detail != THINKING
            tokens = reply.usage if counted else _guessed(request, reply)
            used = prices.priced(tokens.model_copy(update={"calls": 1}), price)
            # The limits go by a guess, but a guess is not reported as the cost.
            usage = used if counted else prices.priced(used, None)
            return reply.model_copy(update={"usage": self._count(usage)})

        with ExitStack() as held:
            self._budget.reserve(most)
            held.callback(lambda: self._budget.settle(most, used))
            if shared := self._shared:
                held.enter_context(shared.slots)
                shared.check_open()
                shared.reserve(most)
                held.callback(lambda: shared.settle(most, used))
                shared.check_open()  # reserving may have waited on the call that was denied
            try:
                with self._sharing_denial():
                    return billed(self._adapter(request.model)(request, started))
            except failures.Transient as failure:
                if failure.partial:  # a reply that breaks off is still billed
                    self._record(request, billed(failure.partial), str(failure))
                raise

    @contextmanager
    def _sharing_denial(self) -> Iterator[None]:
        """If the key is refused here, stop the calls of every run that shares the budget."""
        try:
            yield
        except AccessDenied as error:
            if self._shared:
                self._shared.stop(str(error))
            raise

    def _adapter(self, model: str) -> Adapter:
        with self._lock:
            return self._stand_in or self._connect(provider_of(model))

    def _count(self, usage: Usage) -> Usage:
        with self._lock:
            self.usage += usage
        return usage

    def _record(self, request: Request, reply: Reply, error: str | None = None) -> None:
        if self._journal is not None:
            if request.schema is not None:
                reply = reply.model_copy(update={"blocks": []})  # they only repeat the text
            place = {"key": request.key, "digest": request.digest, "model": request.model}
            self._journal.record(Call(**place, role=request.role, reply=reply, error=error))


def rehearse(policy: Policy, work: Callable[[Gateway], object]) -> list[Request]:
    """The requests that `work` would make. Nothing is sent: each gets an empty, valid reply."""
    requests: list[Request] = []

    def answer(request: Request, started: Started) -> Reply:
        requests.append(request)
        fields = request.schema["properties"] if request.schema else {}
        blank = {name: _blank(field) for name, field in fields.items()}
        return Reply(text=json.dumps(blank), stop_reason="end_turn")

    no_limits = {"max_cost_usd": float("inf"), "max_tokens": sys.maxsize}
    unlimited = policy.model_copy(update={"loop": policy.loop.model_copy(update=no_limits)})
    work(Gateway(unlimited, adapter=answer))
    return requests


def _blank(field: dict[str, Any]) -> Any:
    return field["enum"][0] if "enum" in field else _BLANKS.get(field.get("type"))


def _limits(usual: int, fixed: int | None) -> list[int]:
    """The token limits to try in turn. Thinking counts towards them, and varies widely."""
    more = max(2 * usual, _ROOM_TO_THINK)
    return [fixed] if fixed else [usual, more, 2 * more]


def _connect(policy: Policy, provider: str) -> Adapter:
    endpoint = Endpoint.of(policy, provider)
    # Imported here because either SDK takes longer to load than a whole `rules` run.
    if endpoint.provider.api == "openai":
        from copydesk.providers.openai_api import OpenAIAdapter

        return OpenAIAdapter(endpoint).complete
    from copydesk.providers.anthropic_api import AnthropicAdapter

    return AnthropicAdapter(endpoint).complete


def _guessed(request: Request, reply: Reply) -> Usage:
    """Estimate unreported usage from the text's length. Lost thinking counts as `max_tokens`."""
    if reply.stop_detail == THINKING:
        return reply.usage.model_copy(update={"output_tokens": request.prompt.max_tokens})
    read, written = prices.prompt_tokens(request.prompt), prices.text_tokens(reply.text)
    return Usage(input_tokens=read, output_tokens=written, searches=reply.usage.searches)
