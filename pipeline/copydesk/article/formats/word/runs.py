"""Split runs and insertions, so that something can be put at any place in a paragraph."""

import re
from copy import deepcopy
from itertools import count

from copydesk.article.formats.word.document import Document, Piece
from copydesk.article.formats.word.markup import (
    AUTHOR,
    Element,
    child,
    name_of,
    new,
    parent_of,
    qualified,
    set_text,
    value,
)

INSERTIONS = ("ins", "moveTo")
_ID = re.compile(rb"""[\s:]id=["'](\d{1,9})["']""")


class Splitter:
    """Works on one document's trees. Places must be asked for from the end to the start."""

    def __init__(self, document: Document) -> None:
        package = document.package
        names = [*document.trees, *package.all_related(package.main, "comments")]
        names += (n for k in ("header", "footer") for n in package.all_related(package.main, k))
        taken = (int(found) for name in names for found in _ID.findall(package.parts[name]))
        self._ids = count(max(taken, default=0) + 1)
        self._tails: dict[tuple[Piece, int], Element] = {}

    def next_id(self) -> str:
        """An id that no change, comment or bookmark has."""
        return str(next(self._ids))

    def revision(self, like: Element, kind: str) -> Element:
        """An empty `ins` or `del` of ours. It has no date, so that one run gives one file."""
        return new(like, kind, id=self.next_id(), author=AUTHOR)

    def copy(self, element: Element) -> Element:
        """A copy whose tracked changes have ids of their own."""
        copied = deepcopy(element)
        for entry in copied.iter():
            if value(entry, "author"):
                entry.set(qualified(entry, "id"), self.next_id())
        return copied

    def node_from(self, piece: Piece, offset: int) -> Element:
        """The node whose text starts at this offset. The piece's own keeps what comes before."""
        node, at = piece.node, offset - piece.start
        text = node.text or ""
        if name_of(node) == "t" and 0 < at < len(text):
            node.addnext(tail := set_text(new(node, "t"), text[at:]))
            set_text(node, text[:at])
            self._tails[piece, offset] = tail
        return self._tails.get((piece, offset), node)

    def run_from(self, piece: Piece, offset: int) -> Element:
        """A run that starts at this offset, and holds nothing but text of the piece."""
        return self.alone(self.node_from(piece, offset))

    def run_to(self, piece: Piece, offset: int) -> Element:
        """A run that ends at this offset, and holds nothing but text of the piece."""
        self.node_from(piece, offset)
        return self.alone(piece.node)

    def alone(self, node: Element) -> Element:
        """The node's run, split so that it holds nothing else. A node in no run stands alone."""
        while name_of(parent_of(node)) in ("Choice", "AlternateContent"):
            node = parent_of(node)
        if name_of(parent_of(node)) != "r":
            return node
        previous = node.getprevious()
        if previous is not None and name_of(previous) != "rPr":
            self.split_after(previous)
        self.split_after(node)
        return parent_of(node)

    def split_after(self, element: Element) -> None:
        """Move all that follows an element into a second run or insertion like its own."""
        if following := list(element.itersiblings()):
            holder = parent_of(element)
            second = holder.makeelement(holder.tag)
            second.attrib.update(holder.attrib)
            second = self.copy(second)
            if (properties := child(holder, "rPr")) is not None:
                second.append(self.copy(properties))
            second.extend(following)
            holder.addnext(second)

    def put(self, element: Element, beside: Element, *, after: bool) -> None:
        """Put an element beside a run, and never inside a tracked insertion."""
        while name_of(parent_of(beside)) in INSERTIONS:
            last = beside if after else beside.getprevious()
            if last is not None:
                self.split_after(last)
            beside = parent_of(beside)
        if after:
            beside.addnext(element)
        else:
            beside.addprevious(element)
