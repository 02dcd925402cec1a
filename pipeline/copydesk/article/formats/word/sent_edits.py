"""A record, inside the file, of the edits that it was sent out with.

A rejected change leaves no trace in a document. But if the old words of a recorded edit stand in
their place when the file comes back, somebody rejected it. The record holds hashes, and no words.
"""

import hashlib
import re
from collections.abc import Iterable
from typing import NamedTuple, Self

from lxml import etree

from copydesk.article.formats.word.package import Package, new_part, number
from copydesk.core.spans import Span

_NAMESPACE = "urn:copydesk:offers"
_PROPERTIES = "http://schemas.openxmlformats.org/officeDocument/2006/customXml"
_PROPERTIES_TYPE = "application/vnd.openxmlformats-officedocument.customXmlProperties+xml"
_ITEM_ID = "{6B0F3C52-7D1A-4E0B-9A57-C09D35C0FFE5}"
_TOKEN = re.compile(r"\w+|[^\w\s]")
_NEIGHBOURS = 3
_REACH = 1500


class SentEdit(NamedTuple):
    """Hashes of an edit's old words and of the words on each side. Either side may match."""

    length: int
    words: str
    before: str
    after: str

    @classmethod
    def of(cls, text: str, start: int, end: int) -> Self:
        """The record of an edit to this stretch of text."""
        tokens = _tokens(text, start, end)
        inside = [at for at, (_, span) in enumerate(tokens) if span.overlaps((start, end))]
        return cls.at([token for token, _ in tokens], min(inside, default=0), len(inside))

    @classmethod
    def at(cls, tokens: list[str], start: int, length: int) -> Self:
        """The record of an edit to `length` tokens from `start`."""
        end = start + length
        sides = tokens[max(0, start - _NEIGHBOURS) : start], tokens[end : end + _NEIGHBOURS]
        return cls(length, *map(_hash, (tokens[start:end], *sides)))


class SentEdits:
    """The edits that a .docx was sent out with, read from the record inside it."""

    def __init__(self, package: Package) -> None:
        self.package = package
        items = package.all_related(package.main, "customXml")
        self.part = next((n for n in items if _NAMESPACE.encode() in package.parts[n]), None)
        self.known = {
            SentEdit(number(e.get("length", "")), *(e.get(key, "") for key in SentEdit._fields[1:]))
            for e in (package.tree(self.part) if self.part else ())
        }
        self._lengths = {edit.length for edit in self.known} - {0}
        self._places = {(e.words, side) for e in self.known for side in (e.before, e.after)}

    def still_stand_in(self, text: str, span: Span) -> bool:
        """Whether the span overlaps words that a sent edit replaced, meaning it was rejected."""
        placed = _tokens(text, *span) if self._lengths else []
        tokens = [token for token, _ in placed]
        inside = [at for at, (_, place) in enumerate(placed) if place.overlaps(span)]
        for length in self._lengths if inside else ():
            for start in range(max(0, inside[0] - length + 1), inside[-1] + 1):
                _, words, before, after = SentEdit.at(tokens, start, length)
                if (words, before) in self._places or (words, after) in self._places:
                    return True
        return False

    def recorded(self, edits: Iterable[SentEdit]) -> Package:
        """The package, with these edits added to its record."""
        package, every = self.package, self.known.union(edits)
        if every == self.known:
            return package
        root = new_part("copydesk", _NAMESPACE, "offers")
        for offer in sorted(every):
            fields = {key: str(field) for key, field in offer._asdict().items()}
            etree.SubElement(root, root.qualified("offer"), fields)
        if self.part:
            return package.with_trees({self.part: root})
        taken = {name.lower() for name in package.parts}
        free = next(n for n in range(1, len(taken)) if f"customxml/item{n}.xml" not in taken)
        item, about = f"customXml/item{free}.xml", f"customXml/itemProps{free}.xml"
        properties = new_part("ds", _PROPERTIES, "datastoreItem")
        properties.set(properties.qualified("itemID"), _ITEM_ID)
        package = package.with_part(item, root, package.main, "customXml", "application/xml")
        return package.with_part(about, properties, item, "customXmlProps", _PROPERTIES_TYPE)


def _tokens(text: str, start: int, end: int) -> list[tuple[str, Span]]:
    found = _TOKEN.finditer(text, max(0, start - _REACH), end + _REACH)
    return [(match[0].casefold(), Span(*match.span())) for match in found]


def _hash(tokens: list[str]) -> str:
    return hashlib.sha256(" ".join(tokens).encode()).hexdigest()[:12]
