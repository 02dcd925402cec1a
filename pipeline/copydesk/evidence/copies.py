"""Tell the article's own published copy, which would confirm anything it says, from evidence."""

import re
from dataclasses import dataclass
from functools import cached_property
from urllib.parse import urlsplit

from copydesk.article import WORD, Draft
from copydesk.evidence.documents import Document, tidy

_ADDRESS_KEYS = ("url", "canonical", "canonical_url", "canonicalurl", "permalink")
_RUN = 6
"""Text is compared in runs of this many words."""
_ENOUGH_RUNS = 25
"""The fewest runs of words needed to detect a copy. A shorter text may match a real source."""
_SAME_TEXT = 0.7


@dataclass(frozen=True)
class OwnCopy:
    """Detects pages that are the article itself, or are on a site that the policy ignores."""

    draft: Draft
    ignore_hosts: list[str]

    def is_at(self, url: str) -> bool:
        """Whether the address alone rules the page out."""
        host, path = _address(url)
        if any(f".{host}".endswith(f".{site.removeprefix('www.')}") for site in self.ignore_hosts):
            return True
        data = self.draft.front_matter.data
        own = (_address(str(value)) for key, value in data.items() if key.lower() in _ADDRESS_KEYS)
        return any(path == own_path != "" and own_host in (host, "") for own_host, own_path in own)

    def is_in(self, document: Document, address: str = "") -> bool:
        """Whether a page is the article, or an excerpt of it. `address` is where its link led."""
        theirs = _runs(document.text)
        shared = len(self._runs & theirs)
        if len(self._runs) >= _ENOUGH_RUNS and shared * 2 > len(self._runs):
            return True
        title = _words(self.draft.title)
        # A site may put its own name before a title or after it.
        same_title = len(title) > 2 and _spaced(title) in _spaced(_words(document.title))
        is_there = self.is_at(document.name) or self.is_at(address)
        return is_there or (same_title and shared * 2 > len(theirs))

    def is_saved_as(self, document: Document) -> bool:
        """Whether a file is a copy of the article, and not just notes that share its wording."""
        title = _words(self.draft.title)
        shared = self._runs & _runs(document.text) if title == _words(document.title) != [] else ()
        is_most = len(shared) >= max(_ENOUGH_RUNS, _SAME_TEXT * len(self._runs))
        return is_most or tidy(self.draft.text) == document.text

    @cached_property
    def _runs(self) -> set[tuple[str, ...]]:
        # What the article quotes is in its honest sources too.
        text = self.draft.prose.text
        edges = [0, *(edge for span in self.draft.speech for edge in span), len(text)]
        return _runs(" ".join(text[a:b] for a, b in zip(edges[::2], edges[1::2], strict=True)))


def _address(url: str) -> tuple[str, str]:
    try:
        parts = urlsplit(url)
    except ValueError:
        return "", ""
    path = re.sub(r"(?:/index)?\.html?\Z", "", parts.path).strip("/")
    return (parts.hostname or "").removeprefix("www."), path


def _words(text: str) -> list[str]:
    return WORD.findall(text.casefold().replace("’", "'"))


def _spaced(words: list[str]) -> str:
    return f" {' '.join(words)} "


def _runs(text: str) -> set[tuple[str, ...]]:
    words = _words(text)
    return {tuple(words[at : at + _RUN]) for at in range(len(words) - _RUN + 1)}
