"""Data goes to stdout and everything else to stderr, and neither can drive the terminal."""

import json
import sys
from typing import Any

from copydesk.core.text import one_line, printable


def say(text: str = "") -> None:
    """Print text as data."""
    encoding = sys.stdout.encoding or "utf-8"
    print(printable(text).encode(encoding, "replace").decode(encoding))


def announce(line: str) -> None:
    """Print a line at once, for whoever is waiting for it at the end of a pipe."""
    say(line)
    sys.stdout.flush()


def say_json(data: Any) -> None:
    """Print JSON in ASCII, which any terminal or pipe carries unchanged."""
    print(json.dumps(data, indent=2))


def tell(message: str) -> None:
    """Print one line of progress or advice."""
    print(one_line(message), file=sys.stderr, flush=True)


def complain(message: str) -> None:
    """Print one line about something that could not be done."""
    tell(f"copydesk: {message}")
