"""Show on stderr that long work is moving."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.status import Status
from rich.text import Text

from copydesk.core.text import one_line
from copydesk_cli.console import tell

_QUIET_SECONDS = 3.0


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
        """Work on the next article."""
        self._started += 1
        self._label = f"[{self._started}/{self._total}] {name}" if self._total > 1 else name
        if not sys.stderr.isatty():
            if self._started > 1:
                self("grading")
            yield
            return
        with Console(stderr=True).status("") as self._spinner:
            self("grading")
            yield

    def __call__(self, step: str) -> None:
        """Report a step."""
        line = f"{self._label}: {step}"
        if self._spinner:
            self._spinner.update(Text(one_line(line)))
        elif self._slow or time.monotonic() - self._last_line > _QUIET_SECONDS:
            self._last_line = time.monotonic()
            tell(line)
