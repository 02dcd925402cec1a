"""Evidence and verdicts that were worked out before, in this run or an earlier one."""

import hashlib
from collections.abc import Callable
from contextlib import suppress
from datetime import timedelta
from typing import TypeVar

from pydantic import TypeAdapter, ValidationError

from copydesk.evidence.resources import Resources

T = TypeVar("T")

_VERSION = 5
"""Raise it when a verifier or a prompt changes, so that old verdicts are not taken for new."""


def remember(
    resources: Resources,
    key: object,
    shape: TypeAdapter[T],
    work: Callable[[], T],
    lasting: Callable[[T], bool] = lambda answer: True,
) -> T:
    """The saved answer, or else `work()`'s. One that is not `lasting` is kept for this run only."""
    name = f"facts/{_VERSION}/{digest(key)}"
    max_age = timedelta(days=resources.policy.facts.cache_days)
    if saved := resources.memo.get(name) or (
        resources.cache.get(name, max_age) if max_age else None
    ):
        with suppress(ValidationError):
            return shape.validate_json(saved)
    answer = work()
    text = shape.dump_json(answer).decode()
    resources.memo.put(name, text)
    if max_age and lasting(answer):
        resources.cache.put(name, text)
    return answer


def digest(value: object) -> str:
    """A short hash of strings, and of tuples and dataclasses of them."""
    return hashlib.sha256(ascii(value).encode()).hexdigest()[:32]
