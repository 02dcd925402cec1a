"""Learn what a piece of work would ask of the models, without asking them."""

import json
import sys
from collections.abc import Callable
from typing import Any

from copydesk.policy import Policy
from copydesk.providers.adapter import Request
from copydesk.providers.base import Models, Reply, Started
from copydesk.providers.gateway import Gateway

_BLANKS: dict[str | None, Any] = {
    "array": [],
    "boolean": True,
    "integer": 0,
    "number": 0,
    "string": "",
}


def rehearse(policy: Policy, work: Callable[[Models], object]) -> list[Request]:
    """The requests that `work` makes of models that have nothing to report."""
    no_limits = {"max_cost_usd": float("inf"), "max_tokens": sys.maxsize}
    unlimited = policy.model_copy(update={"loop": policy.loop.model_copy(update=no_limits)})
    listener = _Listener()
    work(Gateway(unlimited, adapter=listener))
    return listener.heard


class _Listener:
    def __init__(self) -> None:
        self.heard: list[Request] = []

    def complete(self, request: Request, started: Started) -> Reply:
        self.heard.append(request)
        fields = request.schema["properties"] if request.schema else {}
        blank = {name: _blank(field) for name, field in fields.items()}
        return Reply(text=json.dumps(blank), stop_reason="end_turn")


def _blank(field: dict[str, Any]) -> Any:
    return field["enum"][0] if "enum" in field else _BLANKS.get(field.get("type"))
