"""Evidence and verdicts that were worked out before, in this run or an earlier one."""

import hashlib
from collections.abc import Callable
from contextlib import suppress
from datetime import timedelta
from typing import TypeVar

from pydantic import TypeAdapter, ValidationError

from copydesk.evidence.resources import Resources

T = TypeVar("T")

_VERSION = 6
"""Raise it when a verifier or a prompt changes, so that old verdicts are not taken for new."""


def remember(
    resources: Resources,
    key: object,
    shape: TypeAdapter[T],
    work: Callable[[], T],
    lasting: Callable[[T], bool] = lambda answer: True,
) -> T:
    """The saved answer, or else `work()`'s. One that is not `lasting` is kept for this run only."""
    if (saved := recall(resources, key, shape)) is not None:
        return saved
    answer = work()
    keep(resources, key, shape, answer, lasting=lasting(answer))
    return answer


def recall(resources: Resources, key: object, shape: TypeAdapter[T]) -> T | None:
    """The answer that was saved under this key, if it is still fresh."""
    name, max_age = _name(key), timedelta(days=resources.policy.facts.cache_days)
    if saved := resources.memo.get(name) or (
        resources.cache.get(name, max_age) if max_age else None
    ):
        with suppress(ValidationError):
            return shape.validate_json(saved)
    return None


def keep(
    resources: Resources, key: object, shape: TypeAdapter[T], answer: T, *, lasting: bool
) -> None:
    """Save an answer for this run, and beyond it if it is `lasting`."""
    text = shape.dump_json(answer).decode()
    resources.memo.put(_name(key), text)
    if resources.policy.facts.cache_days and lasting:
        resources.cache.put(_name(key), text)


def _name(key: object) -> str:
    return f"facts/{_VERSION}/{digest(key)}"


def digest(value: object) -> str:
    """A short hash of strings, and of tuples and dataclasses of them."""
    return hashlib.sha256(ascii(value).encode()).hexdigest()[:32]
