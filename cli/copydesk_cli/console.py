"""Print data to stdout and messages to stderr, with control characters made harmless."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from copydesk.core.text import one_line, printable

if TYPE_CHECKING:
    from rich.status import Status

_QUIET_SECONDS = 3.0


def say(text: str = "") -> None:
    """Print text as data."""
    encoding = sys.stdout.encoding or "utf-8"
    print(printable(text).encode(encoding, "replace").decode(encoding))


def announce(line: str) -> None:
    """Print a line at once, for whoever is waiting for it at the end of a pipe."""
    say(line)
    sys.stdout.flush()


def tell(message: str) -> None:
    """Print one line of progress or advice."""
    print(one_line(message), file=sys.stderr, flush=True)


def complain(message: str) -> None:
    """Print one line about something that could not be done."""
    tell(f"copydesk: {message}")


class Progress:
    """A spinner on a terminal. In a log, a line for each slow step, or one every few seconds."""

    def __init__(self, total: int, *, slow: bool) -> None:
        self._total = total
        self._slow = slow
        self._started = 0
        self._label = ""
        self._last_line = time.monotonic()
        self._spinner: Status | None = None

    @contextmanager
    def on(self, name: str) -> Iterator[None]:
        """Show progress on the named article for the length of a `with` block."""
        self._started += 1
        self._label = f"[{self._started}/{self._total}] {name}" if self._total > 1 else name
        if not sys.stderr.isatty():
            if self._started > 1:
                self("grading")
            yield
            return
        from rich.console import Console

        with Console(stderr=True).status("") as self._spinner:
            self("grading")
            yield

    def __call__(self, step: str) -> None:
        """Report a step."""
        line = f"{self._label}: {step}"
        if self._spinner:
            from rich.text import Text

            self._spinner.update(Text(one_line(line)))
        elif self._slow or time.monotonic() - self._last_line > _QUIET_SECONDS:
            self._last_line = time.monotonic()
            tell(line)
