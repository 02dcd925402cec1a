"""The `eval` commands. Each measures its items with `run_each`, and returns a `Printout`."""

from collections.abc import Callable, Iterable
from typing import TypeVar

from copydesk.core.errors import BadReply, CopydeskError

Item = TypeVar("Item")
T = TypeVar("T")


def run_each(
    items: Iterable[Item],
    measure: Callable[[Item], T],
    stop_on: type[CopydeskError] = CopydeskError,
) -> list[T | CopydeskError]:
    """Each item's measurement or error, in order, so that a failure loses nothing already paid for.

    After an error of the kind `stop_on`, the remaining items get that same error and are not tried.
    An unusable reply never stops the rest.
    """
    results: list[T | CopydeskError] = []
    stopped = None
    for item in items:
        try:
            results.append(stopped or measure(item))
        except CopydeskError as error:
            results.append(error)
            if isinstance(error, stop_on) and not isinstance(error, BadReply):
                stopped = error
    return results


def share(part: float, whole: int) -> float | None:
    """The quotient to four places, or None if there is nothing to divide by."""
    return round(part / whole, 4) if whole else None
