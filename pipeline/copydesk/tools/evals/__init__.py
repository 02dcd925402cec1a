"""The `eval` commands. Each measures its items with `run_each`, and returns a `Printout`."""

from collections.abc import Callable, Iterable, Sequence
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


def average(values: Sequence[float]) -> float | None:
    """The mean to four places, or None if there are no values. Of booleans, it is a share."""
    return round(sum(values) / len(values), 4) if values else None
