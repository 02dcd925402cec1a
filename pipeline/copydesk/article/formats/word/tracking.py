"""Write changes into a document as tracked deletions and insertions."""

import re
from collections import Counter
from collections.abc import Iterable
from copy import deepcopy

from copydesk.article.edits import Splice
from copydesk.article.formats.word.changes import formatting
from copydesk.article.formats.word.document import Document, Paragraph, Piece
from copydesk.article.formats.word.markup import (
    Element,
    ancestor,
    child,
    is_ours,
    name_of,
    new,
    parent_of,
    qualified,
    remove,
    set_text,
)
from copydesk.article.formats.word.package import Package
from copydesk.article.formats.word.reading import next_paragraph, read
from copydesk.article.formats.word.runs import Splitter


def track(package: Package, changes: Iterable[Splice]) -> Package:
    """The package with changes that do not overlap. Its caller checks how the result reads."""
    tracker = _Tracker(read(package))
    for change in reversed(_anchored(changes)):
        tracker.make(change)
    for box in tracker.text_boxes:
        tracker.mirror(box)
    return package.with_trees({name: tracker.document.trees[name] for name in tracker.parts})


def _anchored(changes: Iterable[Splice]) -> list[Splice]:
    """An addition is one with a change straight after it, which would take its anchor away."""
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
        if name_of(holder) == "ins" and is_ours(holder):  # words of ours simply go, as in Word
            remove(run if len(holder) > 1 else holder)
            return
        for text in run.iterchildren("{*}t"):
            text.tag = qualified(text, "delText")
        if first or previous is None or name_of(previous) != "del" or not is_ours(previous):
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
                insertion.append(_run_of(line, model, insertion))
            beside, after = insertion, True
        if not len(beside):
            remove(beside)

    def _split_paragraph_before(self, element: Element) -> None:
        """What comes before moves to a new paragraph, so that the old mark stays the last."""
        paragraph = parent_of(element)
        if name_of(paragraph) != "p":
            return
        before = [e for e in element.itersiblings(preceding=True) if name_of(e) != "pPr"]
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
            later = sum(name_of(entry) in ("sectPr", "pPrChange") for entry in properties)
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
    """The last paragraph of a section, a cell or a note keeps its mark, and is left empty."""
    return next_paragraph(paragraph) is not None and child(paragraph, "pPr", "sectPr") is None


def _run_of(text: str, model: Element | None, like: Element) -> Element:
    run = new(like, "r")
    if (properties := child(model, "rPr")) is not None:
        run.append(copied := deepcopy(properties))
        copied[:] = [entry for entry in copied if name_of(entry) != "rPrChange"]
    for words in filter(None, re.split(r"(\t)", text)):
        run.append(new(like, "tab") if words == "\t" else set_text(new(like, "t"), words))
    return run
