"""A draft's words, read once for all the proofreading rules."""

import re
from collections.abc import Iterator
from functools import lru_cache
from string import punctuation

from copydesk.article import Draft, Span

_SPACES = bytes.maketrans(*(marks := punctuation.replace("-", "").encode(), b" " * len(marks)))
_JOINED_BEFORE = re.compile(r"(?:[\w\u0300-\u036f\u00ad'$%\ufffc\]]|\w[.@/:(]|\A\.|\s\.)\Z")
_JOINED_AFTER = re.compile(r"[\w\u0300-\u036f\u00ad\ufffc\[(]|[.@/:]\w|'(?!s\b)\w")


class Words:
    """Most drafts have no slip, so the rules sift these sets before they search the prose."""

    def __init__(self, draft: Draft) -> None:
        self._draft = draft
        plain = draft.prose.text.replace("—", " ").replace("–", " ").replace("…", " ")
        self.in_order = plain.encode(errors="replace").translate(_SPACES).decode().split()
        self.written = set(self.in_order)
        """Each word as it is written. A hyphenated one is whole."""
        self.folded = set(" ".join(self.written).replace("-", " ").lower().split())
        """Each word in lower case. A hyphenated one is in parts."""

    def places(self, word: str, *, any_case: bool = False) -> Iterator[Span]:
        """Where the author uses the word, and not as part of an address, a title or speech."""
        text = self._draft.prose.text
        for match in re.finditer(re.escape(word), text, re.IGNORECASE if any_case else 0):
            start, end = match.span()
            if not (
                _JOINED_BEFORE.search(text[max(0, start - 2) : start])
                or _JOINED_AFTER.match(text, end)
                or self._draft.verbatim.overlaps(start, end)
            ):
                yield Span(start, end)

    def beside(self, start: int, end: int) -> tuple[str, str]:
        """The words one space before and one space after a stretch. Either may be empty."""
        text = self._draft.prose.text
        before = re.search(r"([\w'-]+) \Z", text[max(0, start - 40) : start])
        after = re.match(r" ([\w'-]+)", text[end : end + 40])
        return before[1] if before else "", after[1] if after else ""


@lru_cache(maxsize=2)
def words_of(draft: Draft) -> Words:
    """The draft's words."""
    return Words(draft)
