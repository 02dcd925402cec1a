"""Write changes into a document as tracked deletions and insertions, and accept or reject them."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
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
    ancestor,
    child,
    is_ours,
    local_name,
    new,
    parent_of,
    qualified,
    remove,
    set_text,
    value,
)
from copydesk.article.formats.word.reading import next_paragraph, read

INSERTIONS = ("ins", "moveTo")
_ID = re.compile(rb"""[\s:]id=["'](\d{1,9})["']""")


class Splitter:
    """Splits a document's runs at offsets, which must be given from the end to the start."""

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
        """An empty `ins` or `del` by copydesk. It has no date, so that output is reproducible."""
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
        if local_name(node) == "t" and 0 < at < len(text):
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
        while local_name(parent_of(node)) in ("Choice", "AlternateContent"):
            node = parent_of(node)
        if local_name(parent_of(node)) != "r":
            return node
        previous = node.getprevious()
        if previous is not None and local_name(previous) != "rPr":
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
        while local_name(parent_of(beside)) in INSERTIONS:
            last = beside if after else beside.getprevious()
            if last is not None:
                self.split_after(last)
            beside = parent_of(beside)
        if after:
            beside.addnext(element)
        else:
            beside.addprevious(element)


def track(package: Package, changes: Iterable[Splice]) -> Package:
    """The package with these changes tracked. They must be in order, and must not overlap."""
    tracker = _Tracker(read(package))
    for change in reversed(_anchored(changes)):
        tracker.make(change)
    for box in tracker.text_boxes:
        tracker.mirror(box)
    return package.with_trees({name: tracker.document.trees[name] for name in tracker.parts})


def _anchored(changes: Iterable[Splice]) -> list[Splice]:
    """Merge an insertion with a change at the same offset, which would delete its anchor."""
    merged: list[Splice] = []
    for change in changes:
        if merged and merged[-1].start == change.start:
            change = change._replace(text=merged.pop().text + change.text)
        merged.append(change)
    return merged


class _Tracker:
    def __init__(self, document: Document) -> None:
        self.document, self.splitter = document, Splitter(document)
        self.parts: set[str] = set()
        self.text_boxes: dict[Element, None] = {}

    def make(self, change: Splice) -> None:
        start, end, text = change
        touched = self.document.paragraphs_over(start, end)
        for paragraph in touched:
            self.parts.add(paragraph.part)
            self.text_boxes |= dict.fromkeys(paragraph.element.iterancestors("{*}txbxContent"))
        old = [p for p in self.document.pieces_over(start, end) if p.text and start < end]
        runs = {piece: self._run_within(piece, start, end) for piece in reversed(old)}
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

    def _run_within(self, piece: Piece, start: int, end: int) -> Element:
        self.splitter.node_from(piece, end)
        return self.splitter.run_from(piece, start)

    def _delete(self, run: Element, first: bool) -> None:
        holder, previous = parent_of(run), run.getprevious()
        if local_name(holder) == "ins" and is_ours(holder):  # words of ours simply go, as in Word
            remove(run if len(holder) > 1 else holder)
            return
        for text in run.iterchildren("{*}t"):
            text.tag = qualified(text, "delText")
        if first or previous is None or local_name(previous) != "del" or not is_ours(previous):
            run.addprevious(previous := self.splitter.revision(run, "del"))
        previous.append(run)

    def _add(self, text: str, paragraph: Paragraph, at: int) -> None:
        """Insert where nothing is deleted. At the edge of a link or a field, stay outside it."""
        pieces = [piece for piece in paragraph.pieces if piece.text and piece.kind != "label"]
        left = next((piece for piece in reversed(pieces) if piece.start < at), None)
        right = next((piece for piece in pieces if at < piece.end), None)
        words = [piece for piece in (left, right, *pieces) if piece and piece.kind == "words"]
        model = min(words, key=lambda piece: (bool(piece.link), piece.look.raised), default=None)
        shared = set(left.zones) & set(right.zones) if left and right else set()
        if left and left.kind == "words" and shared.issuperset(left.zones) and left.link:
            model = left
        beside = left or right
        if beside is None:
            return
        run = self.splitter.run_to(left, at) if left else self.splitter.run_from(beside, at)
        for zone in (zone for zone in beside.zones if zone not in shared):
            edge = zone.last if left else zone.first
            if ancestor(edge, "p") is ancestor(run, "p") and (zone.locked or beside.link is zone):
                run = self.splitter.alone(edge)
                break
        self._insert(text, parent_of(model.node) if model else None, run, after=left is not None)

    def _insert(self, text: str, model: Element | None, beside: Element, *, after: bool) -> None:
        for number, line in enumerate(text.split("\n")):
            insertion = self.splitter.revision(parent_of(beside), "ins")
            self.splitter.put(insertion, beside, after=after)
            if number:
                self._split_paragraph_before(insertion)
                if not len(beside):
                    remove(beside)
            if line:
                insertion.append(_new_run(line, model, insertion))
            beside, after = insertion, True
        if not len(beside):
            remove(beside)

    def _split_paragraph_before(self, element: Element) -> None:
        """Move what precedes the element to a new paragraph, so that the old mark stays last."""
        paragraph = parent_of(element)
        if local_name(paragraph) != "p":
            return
        before = [e for e in element.itersiblings(preceding=True) if local_name(e) != "pPr"]
        paragraph.addprevious(first := new(paragraph, "p"))
        if (properties := child(paragraph, "pPr")) is not None:
            first.append(copied := self.splitter.copy(properties))
            for entry in list(copied.iter("{*}sectPr", "{*}pPrChange", "{*}rPr")):
                remove(entry)
        first.extend(reversed(before))
        self._mark(first, "ins")

    def _delete_marks(self, change: Splice, touched: list[Paragraph]) -> None:
        """Delete the mark of each paragraph that is cut whole, or that is joined to the next."""
        first, last = touched[0], touched[-1]
        opens, closes = change.text or first.start < change.start, change.end < last.end
        for paragraph in touched:
            stays = (paragraph is first and opens) or (paragraph is last and closes)
            joins = paragraph is first and opens and closes and first is not last
            element: Element | None = paragraph.element
            while element is not None and (joins or not stays) and _can_run_on(element):
                self._mark(element, "del")
                element = next_paragraph(element)
                if not joins or element is None or element.find(".//{*}r") is not None:
                    break  # but empty paragraphs between two that are joined go too

    def _mark(self, paragraph: Element, kind: str) -> None:
        if (properties := child(paragraph, "pPr")) is None:
            paragraph.insert(0, properties := new(paragraph, "pPr"))
        if (mark := child(properties, "rPr")) is None:
            later = sum(local_name(entry) in ("sectPr", "pPrChange") for entry in properties)
            properties.insert(len(properties) - later, mark := new(paragraph, "rPr"))
        if child(mark, kind) is None:
            mark.insert(int(child(mark, "ins") is not None), self.splitter.revision(mark, kind))

    def mirror(self, box: Element) -> None:
        """Give the copy of a text box that older programs show the same changes."""
        if (choice := ancestor(box, "Choice")) is not None:
            copies = parent_of(choice).findall("{*}Fallback//{*}txbxContent")
            for own, copy in zip(choice.iter("{*}txbxContent"), copies, strict=False):
                if own is box:
                    copy[:] = list(self.splitter.copy(box))


def _can_run_on(paragraph: Element) -> bool:
    """Whether its mark may be deleted. The last one of a section, cell or note may not."""
    return next_paragraph(paragraph) is not None and child(paragraph, "pPr", "sectPr") is None


def _new_run(text: str, model: Element | None, like: Element) -> Element:
    run = new(like, "r")
    if (properties := child(model, "rPr")) is not None:
        run.append(copied := deepcopy(properties))
        copied[:] = [entry for entry in copied if local_name(entry) != "rPrChange"]
    for words in filter(None, re.split(r"(\t)", text)):
        run.append(new(like, "tab") if words == "\t" else set_text(new(like, "t"), words))
    return run


COMMENT_MARKS = ("commentRangeStart", "commentRangeEnd", "commentReference")
_Content = tuple[object, str]
"""A piece of content as it is compared: its formatting and place, and its text."""


def settle(root: Element, *, accept: bool) -> bool:
    """Accept or reject our changes in a tree, and leave other people's. Say if it had any."""
    revisions = [entry for entry in root.iter("{*}ins", "{*}del") if is_ours(entry)]
    for revision in revisions:
        holder, stays = parent_of(revision), (local_name(revision) == "ins") == accept
        if local_name(holder) == "rPr":
            paragraph = ancestor(revision, "p")
            if not stays and paragraph is not None:
                _run_on(paragraph)
        elif stays:
            for text in list(revision.iter("{*}delText")):
                if ancestor(text, "del") is revision:
                    text.tag = qualified(text, "t")
            for entry in list(revision):
                revision.addprevious(entry)
        remove(revision)
        if local_name(holder) in INSERTIONS and not len(holder):
            remove(holder)
    return bool(revisions)


def _run_on(paragraph: Element) -> None:
    if (following := next_paragraph(paragraph)) is not None:
        at = int(child(following, "pPr") is not None)
        following[at:at] = [entry for entry in paragraph if local_name(entry) != "pPr"]
        remove(paragraph)


def restores(
    output: Package, original: Package, parts: Collection[str], our_comments: Collection[str]
) -> bool:
    """Whether these parts are the same in both, with our changes rejected and our comments gone.

    Every element and attribute counts, but not where runs were split, nor the ids of changes.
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
            if ours is None or old is None:
                return False
            if etree.tostring(ours) != etree.tostring(old) and contents(ours) != contents(old):
                return False
    return True


def _is_comment_mark(element: Element, comments: Collection[str]) -> bool:
    return local_name(element) in COMMENT_MARKS and value(element, "id") in comments


def _contents(
    elements: Iterable[Element], context: tuple[object, ...], our_comments: Collection[str]
) -> Iterator[_Content]:
    for entry in elements:
        name = local_name(entry)
        if name == "r":
            properties = child(entry, "rPr")
            look = () if properties is None else _shape(properties)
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
            if name != "txbxContent" or ancestor(entry, "Fallback") is None:
                yield from _contents(entry, (), our_comments)
            yield entry.tag, ">"


def _shape(properties: Element) -> tuple[object, ...]:
    held = (entry for entry in properties if len(entry) or local_name(entry) != "rPr")
    return tuple((_label(entry), _shape(entry) if len(entry) else ()) for entry in held)


def _label(element: Element) -> tuple[object, ...]:
    attributes = element.items()
    if len(attributes) > 1 and value(element, "author"):
        attributes = [pair for pair in attributes if pair[0] != qualified(element, "id")]
    return element.tag, *attributes
