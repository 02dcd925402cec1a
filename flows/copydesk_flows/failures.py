"""Carrying on, with one line of warning, when Prefect fails."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from copydesk.core.text import one_line


def complain(message: str) -> None:
    """Print one line of warning."""
    print(one_line(f"copydesk: {message}"), file=sys.stderr, flush=True)


def cause(error: BaseException) -> str:
    """A one-line reason for an exception from Prefect's client."""
    status = getattr(getattr(error, "response", None), "status_code", None)
    if status in (401, 403):
        return "it refused the credentials; set PREFECT_API_AUTH_STRING or PREFECT_API_KEY"
    if status is not None and status >= 500:
        return f"its server answered with error {status}"
    if error.__cause__ is not None and status is None:
        return cause(error.__cause__)
    return one_line(str(error) or type(error).__name__, 200)


@contextmanager
def warning_on_failure(what: str, warn: Callable[[str], None] = complain) -> Iterator[None]:
    """Turn any exception into the warning "could not `what` in Prefect", with its cause."""
    try:
        yield
    except Exception as error:  # Prefect's client raises errors of many unrelated types
        warn(f"could not {what} in Prefect: {cause(error)}")
