"""Read a package's body and notes into a `Document`, paragraph by paragraph."""

from collections.abc import Iterator
from itertools import count as counter

from copydesk.article.formats.word.document import Cell, Document, Paragraph, Piece, Role, RunStyle
from copydesk.article.formats.word.inlines import CONTENTS, GONE, Inlines, Tally, control
from copydesk.article.formats.word.package import (
    Element,
    Package,
    Unreadable,
    child,
    local_name,
    number,
    value,
)
from copydesk.article.formats.word.styles import Styles
from copydesk.core.text import count

MAX_CHARACTERS = 2_000_000
_MOST_COLUMNS = 63  # Word's own limit


def read(package: Package) -> Document:
    """Parse the package afresh, so that its XML may be changed. Raises `Unreadable`."""
    document, styles, tally = Document(package), Styles(package), Tally()
    tables, main = counter(), package.main
    document.trees[main] = package.tree(main)
    if (body := child(document.trees[main], "body")) is None:
        raise Unreadable("is not a Word document")

    def story(part: str) -> _Story:
        return _Story(part, Inlines(styles, package.relationships(part), tally), tables)

    document.paragraphs = story(main).read(body)
    _tell_indents_from_quotations(document.paragraphs)
    if all(paragraph.role.kind in ("code", "heading") for paragraph in document.paragraphs):
        for paragraph in (p for p in document.paragraphs if p.role.kind == "code"):
            paragraph.role = Role("paragraph")  # pasted plain text is styled as preformatted
    notes: dict[tuple[str, str], tuple[_Story, Element]] = {}
    for kind in {kind: None for kind, _ in tally.notes}:
        if part := package.related(main, f"{kind}s"):
            document.trees[part], reader = package.tree(part), story(part)
            notes |= {(kind, value(note, "id")): (reader, note) for note in document.trees[part]}
    for key, label in list(tally.notes.items()):
        if key in notes:
            document.paragraphs += _as_note(notes[key][0].read(notes[key][1]), label)
    document.text = _place(document.paragraphs)
    if len(document.text) > MAX_CHARACTERS:
        raise Unreadable(f"has more text than the limit of {MAX_CHARACTERS:,} characters")
    document.unread = list(_unread(package, tally))
    return document


class _Story:
    """Reads the block-level content of one part."""

    def __init__(self, part: str, inlines: Inlines, tables: Iterator[int]) -> None:
        self.part, self.inlines, self.tables = part, inlines, tables
        self.paragraphs: list[Paragraph] = []

    def read(self, container: Element) -> list[Paragraph]:
        self.paragraphs = []
        self.blocks(container, None)
        return self.paragraphs

    def blocks(self, container: Element, cell: Cell | None) -> None:
        for element in container:
            match local_name(element):
                case "p":
                    self.paragraph(element, cell)
                case "tbl":
                    self.table(element, cell)
                case "sdt":
                    self.inlines.enter(zone := control(element))
                    self.blocks(element, cell)
                    self.inlines.leave(zone)
                case "altChunk":
                    self.inlines.tally.unread["inserted file"] += 1
                case "oMath" | "oMathPara":
                    self.inlines.equation(element)
                case name if name not in (*GONE, "Fallback", "sdtPr", "sectPr", "tcPr"):
                    self.blocks(element, cell)

    def table(self, table: Element, outer: Cell | None) -> None:
        serial = next(self.tables)
        rows = [row for row in _wrapped(table, "tr") if child(row, "trPr", "del") is None]
        cells = [cell for row in rows[:2] for cell in _wrapped(row, "tc")]
        if len(cells) == 1:  # a box around some paragraphs
            self.blocks(cells[0], outer)
            return
        for down, row in enumerate(rows):
            across = 0
            for cell in _wrapped(row, "tc"):
                self.blocks(cell, outer or Cell(serial, down, min(across, _MOST_COLUMNS)))
                across += number(value(child(cell, "tcPr", "gridSpan"))) or 1

    def paragraph(self, element: Element, cell: Cell | None) -> None:
        inlines, properties = self.inlines, child(element, "pPr")
        inlines.read(element)
        if properties is not None and _runs_on(properties) and next_paragraph(element) is not None:
            return
        (pieces, boxes), role = inlines.end_paragraph(), inlines.styles.role(properties)
        if seen := next((piece for piece in pieces if piece.text.strip()), None):
            if role.kind == "toc" or any(zone.name == CONTENTS for zone in seen.zones):
                inlines.tally.has_contents = True
            else:
                self.paragraphs.append(Paragraph(element, self.part, role, pieces, cell))
        for box in boxes:
            self.blocks(box, cell)


def next_paragraph(element: Element) -> Element | None:
    """The paragraph that this one would run into without its mark. No table may come between."""
    following = next(element.itersiblings("{*}p", "{*}tbl", "{*}sdt", "{*}altChunk"), None)
    return following if following is not None and local_name(following) == "p" else None


def _runs_on(properties: Element) -> bool:
    """Whether a paragraph is only the start of the next: a drop cap, or one whose mark is gone."""
    if value(child(properties, "framePr"), "dropCap") in ("drop", "margin"):
        return True
    mark = child(properties, "rPr")
    return mark is not None and any(local_name(entry) in GONE for entry in mark)


def _wrapped(container: Element, name: str) -> Iterator[Element]:
    """A table's rows or a row's cells, which content controls may wrap."""
    for element in container:
        if local_name(element) == name:
            yield element
        elif local_name(element) in ("sdt", "sdtContent", "customXml"):
            yield from _wrapped(element, name)


def _tell_indents_from_quotations(paragraphs: list[Paragraph]) -> None:
    """Many writers only indent a block quote. An indent that is usual, or in a list, is none."""
    body = [p for p in paragraphs if p.role.kind == "paragraph" and p.cell is None]
    indented = {paragraph for paragraph in body if paragraph.role.indented}
    in_list = False
    for paragraph in paragraphs if len(indented) * 3 <= len(body) else ():
        in_list = paragraph.role.kind == "item" or (in_list and paragraph in indented)
        if paragraph in indented and not in_list:
            paragraph.role = Role("quotation")


def _as_note(paragraphs: list[Paragraph], label: str) -> list[Paragraph]:
    for paragraph in paragraphs:
        paragraph.note, paragraph.cell = label, None
    for first in paragraphs[:1]:
        first.pieces.insert(0, Piece("label", f"[^{label}]:", first.element, RunStyle(), (), label))
    return paragraphs


def _place(paragraphs: list[Paragraph]) -> str:
    """Give every paragraph and piece its offsets, and return the text that they count in."""
    texts: list[str] = []
    at, last = 0, None
    for paragraph in paragraphs:
        if texts:
            cell = paragraph.cell
            across = cell.column - last.column if cell and last and cell[:2] == last[:2] else 0
            texts.append("\t" * across or "\n")
            at += len(texts[-1])
        paragraph.start, last = at, paragraph.cell
        for piece in paragraph.pieces:
            texts.append(piece.text)
            piece.start, at = at, at + len(piece.text)
            piece.end = at
        paragraph.end = at
    return "".join(texts)


def _unread(package: Package, tally: Tally) -> Iterator[str]:
    for kind in ("header", "footer"):
        trees = map(package.tree, package.all_related(package.main, kind))
        words = "".join(text.text or "" for tree in trees for text in tree.iter("{*}t"))
        if any(map(str.isalpha, words)):  # more than a page number
            yield f"the page {kind}"
    if tally.has_contents:
        yield "the table of contents"
    if tally.has_hidden_text:
        yield "hidden text"
    yield from (count(total, kind) for kind, total in tally.unread.items())
