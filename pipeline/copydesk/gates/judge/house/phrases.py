"""Find a phrase as a reader would, whatever its case, wraps, markup, quote marks or hyphens."""

import re
import unicodedata
from collections.abc import Iterator

from copydesk.article import OBJECT, Draft, Span
from copydesk.english.quotes import INVISIBLE, straighten

_UNSPACED = "\u0e00-\u0eff\u3040-\u30ff\u3400-\u9fff"  # these scripts put no space between words
_LETTER = rf"(?:[^\W_{_UNSPACED}]|[\u0300-\u036f{INVISIBLE}])"
_URL = r"(?:https?://|www\.)[^\s<>]*[^\s<>.,;:!?/]"
# A figure is one token, so "2 million" is not in "4.2 million". So is "can't", but not "Ann's".
_TOKEN = re.compile(
    rf"{_URL}|(?:\d[.,](?=\d)|{_LETTER})+(?:['’](?![sS]\b){_LETTER}+)*|[^\s\"'‘’“”„«»*_‐‑-]|\n"
)
_SAME = str.maketrans({"—": "–", "&": "and", **dict.fromkeys(INVISIBLE, "")})


def tokens(text: str) -> list[str]:
    """The words, figures and punctuation of a text, as they are compared."""
    return [_folded(token) for token in _TOKEN.findall(text)]


class Phrases:
    """A draft's prose, ready to be searched."""

    def __init__(self, draft: Draft) -> None:
        self._prose = draft.prose
        self._matches = list(_TOKEN.finditer(draft.prose.text))
        self._tokens = [_folded(_as_read(draft, match)) for match in self._matches]

    def find(self, phrase: str) -> Iterator[Span]:
        """Each stretch of source that says the phrase."""
        for span in _matching(phrase, self._tokens, self._matches):
            yield self._prose.to_source(*span)


def find_in(text: str, phrase: str) -> list[Span]:
    """Each stretch of a plain text that says the phrase."""
    matches = [match for match in _TOKEN.finditer(text) if match[0] != "\n"]
    return list(_matching(phrase, [_folded(match[0]) for match in matches], matches))


def _matching(phrase: str, read: list[str], matches: list[re.Match[str]]) -> Iterator[Span]:
    wanted = tokens(phrase.rstrip(".!?"))
    for at, token in enumerate(read):
        if token == wanted[0] and read[at : at + len(wanted)] == wanted:
            yield Span(matches[at].start(), matches[at + len(wanted) - 1].end())


def _as_read(draft: Draft, match: re.Match[str]) -> str:
    """The token, with a bare URL written out. Code and tags stay `OBJECT`, and match nothing."""
    if match[0] != OBJECT:
        return match[0]
    start, end = draft.prose.to_source(*match.span())
    address = re.match(_URL, draft.text[start:end].lstrip("<"))
    return address[0] if address else OBJECT


def _folded(token: str) -> str:
    token = unicodedata.normalize("NFKC", straighten(token)).casefold().translate(_SAME)
    return re.sub(r"(?<=\d),(?=\d{3})", "", token) if "," in token else token
