"""Make untrusted text safe to print."""

import math
import re
from contextlib import suppress
from pathlib import Path

# Controls that a terminal would obey, the marks that reorder text, and lone surrogates.
_UNPRINTABLE = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    """Show each control character as its escape. Newlines and tabs stay."""
    return _UNPRINTABLE.sub(lambda match: ascii(match[0])[1:-1], text.replace("\r\n", "\n"))


def one_line(text: str, limit: int | None = None) -> str:
    """Printable text on a single line, shortened in the middle if it is over the limit."""
    line = printable(re.sub(r"[ \t]*[\r\n]\s*", " ", text))
    if limit is None or len(line) <= limit:
        return line
    return f"{line[: limit * 2 // 3]} … {line[-(limit // 3 - 3) :]}"


def count(number: float, noun: str) -> str:
    """A number and its noun: "1 edit", "2.5 points"."""
    figure = f"{number:,}" if isinstance(number, int) else f"{number:g}"
    return f"{figure} {noun}{'' if number == 1 else 's'}"


def score_text(score: float | None) -> str:
    """A score to two decimals, rounded down so that one just under the bar never looks like it."""
    if score is None:
        return "no score"
    return f"{math.floor(round(score * 100, 6)) / 100:.2f}"


def short_path(path: str | Path) -> str:
    """The path from the current folder, if it lies within it."""
    with suppress(ValueError):
        return str(Path(path).relative_to(Path.cwd()))
    return str(path)
