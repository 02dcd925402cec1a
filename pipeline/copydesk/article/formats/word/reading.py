"""Read a package's body and notes into a `Document`: tables, paragraphs, runs and fields."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import count as counter

from copydesk.article.formats.word.document import (
    PLAIN,
    SYMBOL_FONT,
    Cell,
    Document,
    Paragraph,
    Piece,
    PieceKind,
    Role,
    RunStyle,
    Zone,
)
from copydesk.article.formats.word.package import (
    Element,
    Package,
    Unreadable,
    number,
)
from copydesk.article.formats.word.styles import Styles
from copydesk.article.prose import in_script
from copydesk.core.text import count

MAX_CHARACTERS = 2_000_000
_MOST_COLUMNS = 63  # Word's own limit


def read(package: Package) -> Document:
    """Parse the package afresh, so that its XML may be changed. Raises `Unreadable`."""
    document, reader, main = Document(package), _Reader(package), package.main
    document.trees[main] = package.tree(main)
    if not (body := document.trees[main].child("body")):
        raise Unreadable("is not a Word document")
    document.paragraphs = reader.story(main, body)
    _mark_block_quotes(document.paragraphs)
    if all(paragraph.role.kind in ("code", "heading") for paragraph in document.paragraphs):
        for paragraph in (p for p in document.paragraphs if p.role.kind == "code"):
            paragraph.role = Role("paragraph")  # pasted plain text is styled as preformatted
    document.paragraphs += _notes(document, reader)
    document.text = _place(document.paragraphs)
    if len(document.text) > MAX_CHARACTERS:
        raise Unreadable(f"has more text than the limit of {MAX_CHARACTERS:,} characters")
    for kind in ("header", "footer"):
        trees = map(package.tree, package.all_related(main, kind))
        words = "".join(text.text or "" for tree in trees for text in tree.iter("{*}t"))
        if any(map(str.isalpha, words)):  # more than a page number
            document.unread.append(f"the page {kind}")
    document.unread += sorted(reader.passed_over, reverse=True)
    document.unread += (count(total, kind) for kind, total in reader.unread.items())
    return document


def next_paragraph(element: Element) -> Element | None:
    """Return the next sibling paragraph, or None if a table or other block comes first."""
    following = next(element.itersiblings("{*}p", "{*}tbl", "{*}sdt", "{*}altChunk"), None)
    return following if following and following.name == "p" else None


def _runs_on(paragraph: Element) -> bool:
    """Whether a paragraph is only the start of the next: a drop cap, or one whose mark is gone."""
    is_cap = paragraph.setting("pPr", "framePr", attribute="dropCap") in ("drop", "margin")
    return is_cap or any(entry.name in GONE for entry in paragraph.child("pPr", "rPr") or ())


def _wrapped(container: Element, name: str) -> Iterator[Element]:
    """A table's rows or a row's cells, which content controls may wrap."""
    for element in container:
        if element.name == name:
            yield element
        elif element.name in ("sdt", "sdtContent", "customXml"):
            yield from _wrapped(element, name)


def _mark_block_quotes(paragraphs: list[Paragraph]) -> None:
    """Mark indented paragraphs as block quotes, since many writers format a quote only that way.

    Skips those that continue a list item, and does nothing if over a third of the body is indented.
    """
    body = [p for p in paragraphs if p.role.kind == "paragraph" and p.cell is None]
    indented = {paragraph for paragraph in body if paragraph.role.indented}
    in_list = False
    for paragraph in paragraphs if len(indented) * 3 <= len(body) else ():
        in_list = paragraph.role.kind == "item" or (in_list and paragraph in indented)
        if paragraph in indented and not in_list:
            paragraph.role = Role("quotation")


def _notes(document: Document, reader: "_Reader") -> Iterator[Paragraph]:
    """The paragraphs of the footnotes and endnotes, in the order of their marks."""
    package = document.package
    notes: dict[tuple[str, str], tuple[str, Element]] = {}
    for kind in {kind: None for kind, _ in reader.notes}:
        if part := package.related(package.main, f"{kind}s"):
            document.trees[part] = package.tree(part)
            notes |= {(kind, note.value("id")): (part, note) for note in document.trees[part]}
    for key, label in list(reader.notes.items()):
        for at, paragraph in enumerate(reader.story(*notes[key]) if key in notes else ()):
            paragraph.note, paragraph.cell = label, None
            if at == 0:
                opening = Piece("label", f"[^{label}]:", paragraph.element, PLAIN, (), label)
                paragraph.pieces.insert(0, opening)
            yield paragraph


def _place(paragraphs: list[Paragraph]) -> str:
    """Join the paragraphs into one text, and give paragraphs and pieces their offsets."""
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


_ARGUMENT = re.compile(r'(\\[a-z]\s+(?="))?(?:"([^"]*)"|([^\s\\]\S*))|\\\S')
_CITATION = re.compile(r"CITATION|ADDIN.*?(?:CSL_CITATION|EN\.CITE|CitaviPlaceholder|RW\.CITE)")
CONTENTS = "a table of contents"


@dataclass
class _OpenField:
    """A Word field that has begun and not yet ended. It may run over many paragraphs."""

    begin: Element
    instruction: str = ""
    result: Zone | None = None
    """Set once the instruction is over."""


def field_zone(instruction: str, element: Element) -> Zone:
    """The zone for a field's result: a link, or locked text such as a citation."""
    keyword, _, rest = instruction.strip().partition(" ")
    if keyword.upper() == "HYPERLINK":
        found = (argument for argument in _ARGUMENT.findall(rest) if any(argument))
        arguments = {flag.strip(): quoted or bare for flag, quoted, bare in found}
        return link(arguments.get("", ""), arguments.get("\\l", ""), element)
    if _CITATION.match(instruction.strip()):
        return Zone("a citation", element, element, locked=True, cites=True)
    name = CONTENTS if keyword.upper() in ("TOC", "INDEX") else "a field"
    return Zone(name, element, element, locked=True)


def link(address: str, anchor: str, element: Element) -> Zone:
    """The zone of a link."""
    return Zone("a link", element, element, target=f"{address}#{anchor}" if anchor else address)


GONE = frozenset({"del", "moveFrom"})
"""Tracked changes whose content a reader no longer sees."""
_SKIPPED = GONE | {"pPr", "sdtPr", "sdtEndPr", "proofErr", "rt", "rubyPr"}
_CHARACTERS = {"tab": "\t", "ptab": "\t", "noBreakHyphen": "‑", "softHyphen": "\u00ad"}
_LINE_ENDS = str.maketrans("\r\n", "  ")  # inside `<w:t>`, Word shows each as a space
_GRAPHICS = {"chart": "chart", "relIds": "diagram", "OLEObject": "embedded object"}


class _Reader:
    """Reads the body and then the notes, in order, since a field may span paragraphs."""

    def __init__(self, package: Package) -> None:
        self.styles, self.relationships = Styles(package), cache(package.relationships)
        self.notes: dict[tuple[str, str], str] = {}
        """Each note's number, by its kind and its id, in the order of their marks."""
        self.tables, self.images = counter(), counter(1)
        self.unread: Counter[str] = Counter()
        self.passed_over: set[str] = set()
        self._bookmarks: set[str] = set()

    def story(self, part: str, container: Element) -> list[Paragraph]:
        """The paragraphs of the body, or of one note."""
        self.part, self.targets = part, self.relationships(part)
        self.paragraphs: list[Paragraph] = []
        self.pieces: list[Piece] = []
        self.text_boxes: list[Element] = []
        self.zones: tuple[Zone, ...] = ()
        self._fields: list[_OpenField] = []
        self.blocks(container, None)
        return self.paragraphs

    def blocks(self, container: Element, cell: Cell | None) -> None:
        for element in container:
            match element.name:
                case "p":
                    self.paragraph(element, cell)
                case "tbl":
                    self.table(element, cell)
                case "sdt":
                    self.enter(zone := control(element))
                    self.blocks(element, cell)
                    self.leave(zone)
                case "altChunk":
                    self.unread["inserted file"] += 1
                case "oMath" | "oMathPara":
                    self.equation(element)
                case name if name not in (*GONE, "Fallback", "sdtPr", "sectPr", "tcPr"):
                    self.blocks(element, cell)

    def table(self, table: Element, outer: Cell | None) -> None:
        serial = next(self.tables)
        rows = [row for row in _wrapped(table, "tr") if not row.child("trPr", "del")]
        cells = [cell for row in rows[:2] for cell in _wrapped(row, "tc")]
        if len(cells) == 1:  # a box around some paragraphs
            self.blocks(cells[0], outer)
            return
        for down, row in enumerate(rows):
            across = 0
            for cell in _wrapped(row, "tc"):
                self.blocks(cell, outer or Cell(serial, down, min(across, _MOST_COLUMNS)))
                across += number(cell.setting("tcPr", "gridSpan")) or 1

    def paragraph(self, element: Element, cell: Cell | None) -> None:
        self.read(element)
        if _runs_on(element) and next_paragraph(element):
            return
        pieces, boxes, role = self.pieces, self.text_boxes, self.styles.role(element)
        self.pieces, self.text_boxes = [], []
        self._fields = [field for field in self._fields if field.result]  # the others never ended
        if seen := next((piece for piece in pieces if piece.text.strip()), None):
            if role.kind == "toc" or any(zone.name == CONTENTS for zone in seen.zones):
                self.passed_over.add("the table of contents")
            else:
                self.paragraphs.append(Paragraph(element, self.part, role, pieces, cell))
        for box in boxes:
            self.blocks(box, cell)

    def read(self, container: Element) -> None:
        """Add to `pieces` and `text_boxes` all that an element holds."""
        for element in container:
            match element.name:
                case "r":
                    self._run(element, self.styles.look(element))
                case name if name in _SKIPPED:
                    pass
                case "hyperlink":
                    address = self.targets.get(element.any_value("id"))
                    anchor = element.value("anchor")
                    self._within(link(address.target if address else "", anchor, element))
                case "fldSimple":
                    self._within(field_zone(element.value("instr"), element))
                case "sdt":
                    self._within(control(element))
                case "oMath" | "oMathPara":
                    self.equation(element)
                case "AlternateContent":
                    self.read(_first_choice(element))
                case name:
                    self._marker(name, element)
                    self.read(element)

    def equation(self, element: Element) -> None:
        """Add an equation. Only a plain fraction is read."""
        terms = [term.text or "" for term in element.iter("{*}t")]
        parts = [term.text or "" for term in element.iterfind(".//{*}f/*/{*}r/{*}t")]
        if len(terms) == 2 and terms == parts and "".join(terms).isdecimal():
            fraction = f"{in_script(terms[0], 'sup')}⁄{in_script(terms[1], 'sub', '⁄')}"
            self._add("object", "[equation]", element, detail=fraction)
        else:
            self._unread("equation", element, PLAIN)

    def enter(self, zone: Zone) -> None:
        """Open a zone."""
        self._add("edge", "", zone.first, detail=zone.name)
        self.zones += (zone,)

    def leave(self, zone: Zone) -> None:
        """Close a zone."""
        self.zones = tuple(other for other in self.zones if other is not zone)
        self._add("edge", "", zone.last, detail=zone.name)

    def _within(self, zone: Zone) -> None:
        self.enter(zone)
        self.read(zone.first)
        self.leave(zone)

    def _marker(self, name: str, element: Element) -> None:
        if name in ("commentRangeStart", "commentRangeEnd", "commentReference"):
            self._add("comment", "", element, detail=element.value("id"))
        elif name == "bookmarkStart" and element.value("name") != "_GoBack":  # Word's own cursor
            self._bookmarks.add(element.value("id"))
        if name.startswith("bookmark") and element.value("id") in self._bookmarks:
            self._add("edge", "", element, detail="a bookmark")

    def _run(self, run: Element, look: RunStyle) -> None:
        for node in run:
            name = node.name
            if name == "rPr":
                continue
            if name == "fldChar":
                self._field_mark(node)
            elif name == "instrText" and self._fields:
                self._fields[-1].instruction += node.text or ""
            elif self._fields and any(field.result is None for field in self._fields):
                continue  # the result of a field inside another's instruction is never shown
            elif not look.hidden:
                self._content(name, node, look)
            elif name == "t":
                self.passed_over.add("hidden text")
                self._add("edge", "", node, detail="hidden text")

    def _content(self, name: str, node: Element, look: RunStyle) -> None:
        if name == "t":
            if text := node.text:
                text = text if text.isprintable() else text.translate(_LINE_ENDS)
                self._add("words", text, node, look)
        elif name in _CHARACTERS:
            self._add("words", _CHARACTERS[name], node, look)
        elif name in ("br", "cr"):
            self._add("break", "\n", node, look)
        elif name in ("footnoteReference", "endnoteReference"):
            notes, key = self.notes, (name.removesuffix("Reference"), node.value("id"))
            label = notes.setdefault(key, str(len(notes) + 1))
            self._add("note", f"[^{label}]", node, detail=label)
        elif name == "sym":
            self._add("object", "[symbol]", node, look, _symbol(node))
        elif name in ("drawing", "pict", "object"):
            self._graphic(node, look)
        elif name == "AlternateContent":
            self._run(_first_choice(node), look)
        elif name == "ruby":
            self.read(node)
        else:
            self._marker(name, node)

    def _field_mark(self, mark: Element) -> None:
        kind = mark.value("fldCharType")
        if kind == "begin":
            self._fields.append(_OpenField(mark))
            self._add("edge", "", mark, detail="a field")
        elif kind == "separate" and self._fields and self._fields[-1].result is None:
            opened = self._fields[-1]
            opened.result = field_zone(opened.instruction, opened.begin)
            self.pieces = [piece for piece in self.pieces if piece.node is not opened.begin]
            self.enter(opened.result)
        elif kind == "end" and self._fields and (result := self._fields.pop().result):
            result.last = mark
            self.leave(result)

    def _graphic(self, graphic: Element, look: RunStyle) -> None:
        box = graphic.ancestor("txbxContent")
        own = [element for element in graphic.iter() if element.ancestor("txbxContent") is box]
        named = {element.name: element for element in reversed(own)}
        self.text_boxes += (element for element in own if element.name == "txbxContent")
        pictures = [element for element in own if element.name in ("blip", "imagedata")]
        if kinds := [kind for name, kind in _GRAPHICS.items() if name in named]:
            self._unread(kinds[0], graphic, look)
            return
        about = named.get("docPr", named.get("shape"))
        alt = about.get("descr") or about.get("alt", "") if about else ""
        is_decoration = "decorative" in named and named["decorative"].get("val") in ("1", "true")
        ids = (p.any_value("embed") or p.any_value("link") or p.any_value("id") for p in pictures)
        for image in filter(None, ids):
            path = self.targets[image].target if image in self.targets else image
            self._add("image", f"[image {next(self.images)}]", graphic, look, path)
            self.pieces[-1].alt = None if is_decoration else alt.strip()
        self._add("edge", "", graphic, detail="a drawing")

    def _unread(self, kind: str, node: Element, look: RunStyle) -> None:
        self.unread[kind] += 1
        self._add("object", f"[{kind}]", node, look)

    def _add(
        self, kind: PieceKind, text: str, node: Element, look: RunStyle = PLAIN, detail: str = ""
    ) -> None:
        self.pieces.append(Piece(kind, text, node, look, self.zones, detail))


def control(element: Element) -> Zone:
    """The zone of a content control. Only one that holds rich text may be edited."""
    settings = {entry.name: entry for entry in element.child("sdtPr") or ()}
    if element.setting("sdtPr", "docPartObj", "docPartGallery") == "Table of Contents":
        return Zone(CONTENTS, element, element, locked=True)
    if "citation" in settings or "CITATION" in element.setting("sdtPr", "tag").upper():
        return Zone("a citation", element, element, locked=True, cites=True)
    if "text" in settings:  # it may hold only one run, so no tracked change or comment
        return Zone("a plain-text content control", element, element, locked=True)
    is_bound = not settings.keys().isdisjoint({"dataBinding", "dropDownList", "date", "checkbox"})
    is_locked = "contentlocked" in element.setting("sdtPr", "lock").lower()
    is_prompt = "showingPlcHdr" in settings and settings["showingPlcHdr"].is_on
    return Zone("a content control", element, element, locked=is_bound or is_locked or is_prompt)


def _symbol(symbol: Element) -> str:
    """The character of a `<w:sym>`, or "" if only its font knows, as with Wingdings."""
    digits = symbol.value("char")
    code = int(digits, 16) if re.fullmatch(r"[\dA-Fa-f]{1,4}", digits) else 0
    if symbol.value("font") == "Symbol":
        return SYMBOL_FONT.get(code, "")
    return chr(code) if code > 0xFF and chr(code).isprintable() else ""


def _first_choice(alternatives: Element) -> Element:
    """Of content that is stored twice, for new programs and for old ones, the first copy."""
    return next(iter(alternatives), alternatives)
