"""Write changes into a document as tracked deletions and insertions, and accept or reject them."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from copy import deepcopy
from itertools import count, groupby, zip_longest

from lxml import etree

from copydesk.article.edits import Splice
from copydesk.article.formats.word.changes import formatting
from copydesk.article.formats.word.document import Document, Paragraph, Piece
from copydesk.article.formats.word.package import (
    AUTHOR,
    Element,
    Package,
)
from copydesk.article.formats.word.reading import next_paragraph, read

INSERTIONS = ("ins", "moveTo")
_ID = re.compile(rb"""[\s:]id=["'](\d{1,9})["']""")


class Splitter:
    """Splits a document's runs at offsets, which must be given from the end to the start."""

    def __init__(self, document: Document) -> None:
        self.document, package = document, document.package
        names = [*document.trees, *package.all_related(package.main, "comments")]
        names += (n for k in ("header", "footer") for n in package.all_related(package.main, k))
        taken = (int(found) for name in names for found in _ID.findall(package.parts[name]))
        self._ids = count(max(taken, default=0) + 1)
        self._tails: dict[tuple[Piece, int], Element] = {}

    def next_id(self) -> str:
        """An id that no change, comment or bookmark has."""
        return str(next(self._ids))

    def revision(self, like: Element, kind: str) -> Element:
        """An empty `ins` or `del` by copydesk. It has no date, so that output is reproducible."""
        return like.new(kind, id=self.next_id(), author=AUTHOR)

    def copy(self, element: Element) -> Element:
        """A copy whose tracked changes have ids of their own."""
        copied = deepcopy(element)
        for entry in copied.iter():
            if entry.value("author"):
                entry.set(entry.qualified("id"), self.next_id())
        return copied

    def _node_from(self, piece: Piece, offset: int) -> Element:
        """Split the piece's text node at `offset`, and return the second half.

        If the offset is not inside its text, return the node itself.
        """
        node, at = piece.node, offset - piece.start
        text = node.text or ""
        if node.name == "t" and 0 < at < len(text):
            node.addnext(tail := node.new("t").with_text(text[at:]))
            node.with_text(text[:at])
            self._tails[piece, offset] = tail
        return self._tails.get((piece, offset), node)

    def run_within(self, piece: Piece, start: int = -1, end: int = -1) -> Element:
        """Split the piece at `start` and `end`, and return the part between as a run of its own."""
        self._node_from(piece, end)
        return self.alone(self._node_from(piece, start))

    def alone(self, node: Element) -> Element:
        """Split the node's run so that the node is its only content, and return that run.

        A node that is not inside a run is returned as it is.
        """
        while node.parent.name in ("Choice", "AlternateContent"):
            node = node.parent
        if node.parent.name != "r":
            return node
        previous = node.getprevious()
        if previous and previous.name != "rPr":
            self.split_after(previous)
        self.split_after(node)
        return node.parent

    def split_after(self, element: Element) -> None:
        """Move all that follows an element into a second run or insertion like its own."""
        if following := list(element.itersiblings()):
            holder = element.parent
            second = self.copy(holder.makeelement(holder.tag, holder.attrib))
            if properties := holder.child("rPr"):
                second.append(self.copy(properties))
            second.extend(following)
            holder.addnext(second)

    def put(self, element: Element, beside: Element, *, after: bool) -> None:
        """Put an element beside a run, and never inside a tracked insertion."""
        while beside.parent.name in INSERTIONS:
            if last := beside if after else beside.getprevious():
                self.split_after(last)
            beside = beside.parent
        if after:
            beside.addnext(element)
        else:
            beside.addprevious(element)


def track(package: Package, changes: Iterable[Splice]) -> Package:
    """The package with these changes tracked. They must be in order, and must not overlap."""
    tracker = _Tracker(read(package))
    for change in reversed(_merge_same_start(changes)):
        tracker.make(change)
    for box in tracker.text_boxes:
        tracker.mirror(box)
    return package.with_trees({name: tracker.document.trees[name] for name in tracker.parts})


def _merge_same_start(changes: Iterable[Splice]) -> list[Splice]:
    """Merge changes that start at one offset, so that none deletes the run that another needs."""
    merged: list[Splice] = []
    for change in changes:
        if merged and merged[-1].start == change.start:
            change = change._replace(text=merged.pop().text + change.text)
        merged.append(change)
    return merged


class _Tracker(Splitter):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.parts: set[str] = set()
        self.text_boxes: dict[Element, None] = {}

    def make(self, change: Splice) -> None:
        start, end, text = change
        touched = self.document.paragraphs_over(start, end)
        for paragraph in touched:
            self.parts.add(paragraph.part)
            self.text_boxes |= dict.fromkeys(paragraph.element.iterancestors("{*}txbxContent"))
        old = [p for p in self.document.pieces_over(start, end) if p.text and start < end]
        runs = {piece: self.run_within(piece, start, end) for piece in reversed(old)}
        self._delete_marks(change, touched)
        # New words stay in the paragraph where the change starts, and in the formatting that most
        # of the old ones had.
        own = [piece for piece in old if piece.kind == "words" and piece.end <= touched[0].end]
        if text and own:
            shares: Counter[tuple[object, ...]] = Counter()
            for piece in own:
                shares[piece.zones, formatting(piece)] += len(runs[piece][-1].text or " ")
            model = max(own, key=lambda piece: shares[piece.zones, formatting(piece)])
            last = next(piece for piece in reversed(own) if piece.zones == model.zones)
            self._insert(text, runs[model], runs[last], after=True)
        elif text:
            self._add(text, touched[0], start)
        for piece in old:
            self._delete(runs[piece], first=piece is old[0])

    def _delete(self, run: Element, first: bool) -> None:
        holder, previous = run.parent, run.getprevious()
        if holder.name == "ins" and holder.is_ours:  # words of ours simply go, as in Word
            (run if len(holder) > 1 else holder).detach()
            return
        for text in run.iterchildren("{*}t"):
            text.tag = text.qualified("delText")
        if first or not previous or previous.name != "del" or not previous.is_ours:
            run.addprevious(previous := self.revision(run, "del"))
        previous.append(run)

    def _add(self, text: str, paragraph: Paragraph, at: int) -> None:
        """Insert where nothing is deleted. At the edge of a link or a field, stay outside it."""
        pieces = [piece for piece in paragraph.pieces if piece.text and piece.kind != "label"]
        left = next((piece for piece in reversed(pieces) if piece.start < at), None)
        right = next((piece for piece in pieces if at < piece.end), None)
        words = [piece for piece in (left, right, *pieces) if piece and piece.kind == "words"]
        model = min(words, key=lambda p: (bool(p.link), bool(p.look.script)), default=None)
        shared = set(left.zones) & set(right.zones) if left and right else set()
        if left and left.kind == "words" and shared.issuperset(left.zones) and left.link:
            model = left
        if not (beside := left or right):
            return
        run = self.run_within(left, end=at) if left else self.run_within(beside, start=at)
        for zone in (zone for zone in beside.zones if zone not in shared):
            edge = zone.last if left else zone.first
            if edge.ancestor("p") is run.ancestor("p") and (zone.locked or beside.link is zone):
                run = self.alone(edge)
                break
        self._insert(text, model.node.parent if model else None, run, after=left is not None)

    def _insert(self, text: str, model: Element | None, beside: Element, *, after: bool) -> None:
        for number, line in enumerate(text.split("\n")):
            insertion = self.revision(beside.parent, "ins")
            self.put(insertion, beside, after=after)
            if number:
                self._split_paragraph_before(insertion)
                if not len(beside):
                    beside.detach()
            if line:
                insertion.append(_new_run(line, model, insertion))
            beside, after = insertion, True
        if not len(beside):
            beside.detach()

    def _split_paragraph_before(self, element: Element) -> None:
        """Move what precedes the element to a new paragraph, so that the old mark stays last."""
        paragraph = element.parent
        if paragraph.name != "p":
            return
        before = [e for e in element.itersiblings(preceding=True) if e.name != "pPr"]
        paragraph.addprevious(first := paragraph.new("p"))
        if properties := paragraph.child("pPr"):
            first.append(copied := self.copy(properties))
            for entry in list(copied.iter("{*}sectPr", "{*}pPrChange", "{*}rPr")):
                entry.detach()
        first.extend(reversed(before))
        self._mark(first, "ins")

    def _delete_marks(self, change: Splice, touched: Sequence[Paragraph]) -> None:
        """Delete the mark of each paragraph that is cut whole, or that is joined to the next."""
        first, last = touched[0], touched[-1]
        opens, closes = change.text or first.start < change.start, change.end < last.end
        for paragraph in touched:
            stays = (paragraph is first and opens) or (paragraph is last and closes)
            joins = paragraph is first and opens and closes and first is not last
            element: Element | None = paragraph.element
            while element and (joins or not stays) and _can_run_on(element):
                self._mark(element, "del")
                element = next_paragraph(element)
                if not joins or not element or element.find(".//{*}r"):
                    break  # but empty paragraphs between two that are joined go too

    def _mark(self, paragraph: Element, kind: str) -> None:
        if not (properties := paragraph.child("pPr")):
            paragraph.insert(0, properties := paragraph.new("pPr"))
        if not (mark := properties.child("rPr")):
            later = sum(entry.name in ("sectPr", "pPrChange") for entry in properties)
            properties.insert(len(properties) - later, mark := paragraph.new("rPr"))
        if not mark.child(kind):
            mark.insert(1 if mark.child("ins") else 0, self.revision(mark, kind))

    def mirror(self, box: Element) -> None:
        """Give the copy of a text box that older programs show the same changes."""
        if choice := box.ancestor("Choice"):
            copies = choice.parent.findall("{*}Fallback//{*}txbxContent")
            for own, copy in zip(choice.iter("{*}txbxContent"), copies, strict=False):
                if own is box:
                    copy[:] = list(self.copy(box))


def _can_run_on(paragraph: Element) -> bool:
    """Whether its mark may be deleted. The last one of a section, cell or note may not."""
    return next_paragraph(paragraph) is not None and paragraph.child("pPr", "sectPr") is None


def _new_run(text: str, model: Element | None, like: Element) -> Element:
    run = like.new("r")
    if properties := model and model.child("rPr"):
        run.append(copied := deepcopy(properties))
        copied[:] = [entry for entry in copied if entry.name != "rPrChange"]
    for words in filter(None, re.split(r"(\t)", text)):
        run.append(like.new("tab") if words == "\t" else like.new("t").with_text(words))
    return run


COMMENT_MARKS = ("commentRangeStart", "commentRangeEnd", "commentReference")
_Content = tuple[object, str]
"""A piece of content as it is compared: its formatting and place, and its text."""


def settle(root: Element, *, accept: bool) -> bool:
    """Accept or reject our changes in a tree, and leave other people's. Say if it had any."""
    revisions = [entry for entry in root.iter("{*}ins", "{*}del") if entry.is_ours]
    for revision in revisions:
        holder, stays = revision.parent, (revision.name == "ins") == accept
        if holder.name == "rPr":
            if not stays and (paragraph := revision.ancestor("p")):
                _run_on(paragraph)
        elif stays:
            for text in list(revision.iter("{*}delText")):
                if text.ancestor("del") is revision:
                    text.tag = text.qualified("t")
            for entry in list(revision):
                revision.addprevious(entry)
        revision.detach()
        if holder.name in INSERTIONS and not len(holder):
            holder.detach()
    return bool(revisions)


def _run_on(paragraph: Element) -> None:
    if following := next_paragraph(paragraph):
        at = 1 if following.child("pPr") else 0
        following[at:at] = [entry for entry in paragraph if entry.name != "pPr"]
        paragraph.detach()


def restores(
    output: Package, original: Package, parts: Collection[str], our_comments: Collection[str]
) -> bool:
    """Whether rejecting our changes and removing our comments turns `output` back into `original`.

    Only `parts` are compared. Every element and attribute counts, but not where runs were split,
    nor the ids of changes.
    """

    def rejected(package: Package, name: str) -> list[Element]:
        settle(root := package.tree(name), accept=False)
        blocks = root.findall("{*}body/*") or list(root)
        return [block for block in blocks if not _is_comment_mark(block, our_comments)]

    def contents(block: Element) -> list[_Content]:
        alike = groupby(_contents([block], (), our_comments), lambda content: content[0])
        return [(kind, "".join(text for _, text in held)) for kind, held in alike]

    for name in (name for name in parts if output.parts[name] != original.parts[name]):
        for ours, old in zip_longest(rejected(output, name), rejected(original, name)):
            if not (ours and old):
                return False
            if etree.tostring(ours) != etree.tostring(old) and contents(ours) != contents(old):
                return False
    return True


def _is_comment_mark(element: Element, comments: Collection[str]) -> bool:
    return element.name in COMMENT_MARKS and element.value("id") in comments


def _contents(
    elements: Iterable[Element], context: tuple[object, ...], our_comments: Collection[str]
) -> Iterator[_Content]:
    for entry in elements:
        name = entry.name
        if name == "r":
            properties = entry.child("rPr")
            look = _shape(properties) if properties else ()
            yield from _contents(entry, (*context, look), our_comments)
        elif name in ("t", "delText"):
            yield (name, context), entry.text or ""
        elif name in INSERTIONS:
            yield from _contents(entry, (*context, _label(entry)), our_comments)
        elif name == "pPr":
            yield from [(shape, "/")] if (shape := _shape(entry)) else ()
        elif name != "rPr" and not _is_comment_mark(entry, our_comments):
            yield (_label(entry), context, entry.text), "<"
            # The second copy of a text box is made anew from the first.
            if name != "txbxContent" or not entry.ancestor("Fallback"):
                yield from _contents(entry, (), our_comments)
            yield entry.tag, ">"


def _shape(properties: Element) -> tuple[object, ...]:
    held = (entry for entry in properties if len(entry) or entry.name != "rPr")
    return tuple((_label(entry), _shape(entry) if len(entry) else ()) for entry in held)


def _label(element: Element) -> tuple[object, ...]:
    attributes = element.items()
    if len(attributes) > 1 and element.value("author"):
        attributes = [pair for pair in attributes if pair[0] != element.qualified("id")]
    return element.tag, *attributes
