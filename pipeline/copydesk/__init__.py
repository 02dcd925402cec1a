"""copydesk grades an article with evidence and repairs only what it can quote."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from copydesk.api import Copydesk, check, decide, queue, reopen, revise
    from copydesk.core.errors import CopydeskError
    from copydesk.core.result import Choice, Decision, Result

__all__ = [
    "Choice",
    "Copydesk",
    "CopydeskError",
    "Decision",
    "Result",
    "check",
    "decide",
    "queue",
    "reopen",
    "revise",
]


def __getattr__(name: str) -> object:
    """Import the API when it is first used, so that `copydesk --help` does not wait for it."""
    if name not in __all__:
        raise AttributeError(f"module 'copydesk' has no attribute {name!r}")
    return getattr(import_module("copydesk.api"), name)
