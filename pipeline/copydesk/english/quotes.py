"""Find quoted words in a text, however it wraps them or writes its quote marks and dashes.

The text and the quote are both folded to one plain spelling and then compared exactly. Nothing is
ever found by likeness.
"""

import re
import unicodedata
from bisect import bisect_left
from collections.abc import Iterator
from typing import Literal

from copydesk.core.spans import Span

INVISIBLE = "\u00ad\u200b\u2060\ufeff"
_DASHES = "‐‑‒–—―−-"
_STRAIGHT = (("’", "'"), ("‘", "'"), ("ʼ", "'"), ("“", '"'), ("”", '"'), ("„", '"'), ("‑", "-"))
_PLAIN = {**dict.fromkeys('"“”„«»‘’ʼ', "'"), "…": "..."}
_TO_FOLD = re.compile(rf'(?P<gap>[\s{INVISIBLE}{_DASHES}]+)|[^\x00-\x7f]|["&]')
_HYPHEN = re.compile("[‐‑-]")
_PASSED_OVER = re.compile(r"""["“”„«»‘*_]|(?<!\w)['’]|['’](?!\w)|(?<=\d),(?=\d{3})""")
_DASH_RUN = re.compile(rf"[{_DASHES}](?:.*[{_DASHES}])?", re.DOTALL)
_WITHIN_A_FIGURE_OR_CONTRACTION = re.compile(r"(?<=\d[.,])\d|(?<=\d)[.,]\d|(?<=n)['’]t\b")

AnyCase = Literal["none", "first letter", "all"]


def straighten(text: str) -> str:
    """Return the text with straight quote marks for curly ones, at the same offsets."""
    for curly, straight in _STRAIGHT:
        text = text.replace(curly, straight)
    return text


class Folded:
    """A text that is ready to be searched. Whatever `markup` matches is passed over.

    A `loose` search is for a phrase that a person listed, and not for a quote. It also takes a
    hyphen for a space and "&" for "and", and passes over quote marks and the comma in "1,000".
    """

    def __init__(
        self, text: str, markup: re.Pattern[str] | None = None, *, loose: bool = False
    ) -> None:
        self._markup, self._loose = markup, loose
        if loose:
            text = _PASSED_OVER.sub(INVISIBLE[0], _HYPHEN.sub(" ", text))
        if markup:
            text = markup.sub(lambda match: INVISIBLE[0] * len(match[0]), text)
        pieces, at = [], 0
        self._starts: list[int] = []  # where each folded character starts in the original
        self._long_ends: dict[int, int] = {}  # where it ends, if it stands for several
        for match in _TO_FOLD.finditer(text):
            start = match.start()
            self._starts += range(at, start)
            pieces.append(text[at:start])
            if not match["gap"]:
                plain = unicodedata.normalize("NFD", _PLAIN.get(match[0], match[0]))
                if loose:
                    plain = unicodedata.normalize("NFKD", plain).casefold().replace("&", "and")
            elif dashes := _DASH_RUN.search(text, *match.span()):
                plain, start = "-", dashes.start()
                self._long_ends[start] = dashes.end()
            else:
                plain = " " if match[0].strip(INVISIBLE) else ""
            self._starts += [start] * len(plain)
            pieces.append(plain)
            at = match.end()
        self._starts += range(at, len(text))
        self.text = "".join(pieces) + text[at:]

    def find(self, quote: str, start: int = 0, any_case: AnyCase = "none") -> Iterator[Span]:
        """Yield each place from `start` on that holds the quote, at the original text's offsets."""
        wanted = Folded(quote, self._markup, loose=self._loose).text.strip()
        for found in find_whole(self.text, wanted, bisect_left(self._starts, start), any_case):
            last = self._starts[found.end - 1]
            yield Span(self._starts[found.start], self._long_ends.get(last, last + 1))


def find_whole(text: str, words: str, start: int = 0, any_case: AnyCase = "none") -> Iterator[Span]:
    """Yield each place that has these whole words. It does not find "9%" in "29%"."""
    free = {"none": 0, "first letter": 1, "all": len(words)}[any_case]
    pattern = re.compile(f"(?i:{re.escape(words[:free])}){re.escape(words[free:])}")
    while words and (match := pattern.search(text, start)):
        if not _inside_word(text, match.start()) and not _inside_word(text, match.end()):
            yield Span(*match.span())
        start = match.start() + 1


def _inside_word(text: str, at: int) -> bool:
    if not 0 < at < len(text):
        return False
    if _WITHIN_A_FIGURE_OR_CONTRACTION.match(text, at):
        return True
    pair = text[at - 1 : at + 1]
    spaced_script = max(pair) < "\u0e00"  # Thai and the CJK scripts do not part words by spaces
    return (
        pair == "\r\n" or bool(unicodedata.combining(pair[1])) or (pair.isalnum() and spaced_script)
    )
