"""Read what is inside a paragraph: runs, fields, and every wrapper that can hide a run."""

import re
from collections import Counter
from dataclasses import dataclass, field

from copydesk.article.formats.word.document import SYMBOL_FONT, Piece, PieceKind, RunStyle, Zone
from copydesk.article.formats.word.package import (
    Element,
    Relationship,
    ancestor,
    any_value,
    child,
    is_on,
    local_name,
    value,
)
from copydesk.article.formats.word.styles import Styles
from copydesk.article.prose import in_script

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
_PLAIN = RunStyle()


@dataclass
class Tally:
    """Running counts of notes, images and unread content, shared by the body and the notes."""

    notes: dict[tuple[str, str], str] = field(default_factory=dict)
    """Each note's number, by its kind and its id, in the order of their marks."""
    images: int = 0
    unread: Counter[str] = field(default_factory=Counter)
    has_hidden_text: bool = False
    has_contents: bool = False


class Inlines:
    """Reads the paragraphs of one part in order, since a field may be open between two."""

    def __init__(self, styles: Styles, relationships: dict[str, Relationship], tally: Tally):
        self.styles, self.relationships, self.tally = styles, relationships, tally
        self.pieces: list[Piece] = []
        self.text_boxes: list[Element] = []
        self.zones: tuple[Zone, ...] = ()
        self._fields: list[_OpenField] = []
        self._bookmarks: set[str] = set()

    def read(self, container: Element) -> None:
        """Add to `pieces` and `text_boxes` all that an element holds."""
        for element in container:
            match local_name(element):
                case "r":
                    self._run(element, self.styles.look(child(element, "rPr")))
                case name if name in _SKIPPED:
                    pass
                case "hyperlink":
                    address = self.relationships.get(any_value(element, "id"))
                    anchor = value(element, "anchor")
                    self._within(link(address.target if address else "", anchor, element))
                case "fldSimple":
                    self._within(field_zone(value(element, "instr"), element))
                case "sdt":
                    self._within(control(element))
                case "oMath" | "oMathPara":
                    self.equation(element)
                case "AlternateContent":
                    self.read(_first_choice(element))
                case name:
                    self._marker(name, element)
                    self.read(element)

    def end_paragraph(self) -> tuple[list[Piece], list[Element]]:
        """Hand over the pieces and the text boxes. A broken field must not hide what follows."""
        read = self.pieces, self.text_boxes
        self.pieces, self.text_boxes = [], []
        self._fields = [field for field in self._fields if field.result]
        return read

    def equation(self, element: Element) -> None:
        """Add an equation. Only a plain fraction is read."""
        terms = [term.text or "" for term in element.iter("{*}t")]
        parts = [term.text or "" for term in element.iterfind(".//{*}f/*/{*}r/{*}t")]
        if len(terms) == 2 and terms == parts and "".join(terms).isdecimal():
            fraction = f"{in_script(terms[0], 'sup')}⁄{in_script(terms[1], 'sub', '⁄')}"
            self._add("object", "[equation]", element, detail=fraction)
        else:
            self._unread("equation", element, _PLAIN)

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
            self._add("comment", "", element, detail=value(element, "id"))
        elif name == "bookmarkStart" and value(element, "name") != "_GoBack":  # Word's own cursor
            self._bookmarks.add(value(element, "id"))
        if name.startswith("bookmark") and value(element, "id") in self._bookmarks:
            self._add("edge", "", element, detail="a bookmark")

    def _run(self, run: Element, look: RunStyle) -> None:
        for node in run:
            name = local_name(node)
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
                self.tally.has_hidden_text = True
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
            notes, key = self.tally.notes, (name.removesuffix("Reference"), value(node, "id"))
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
        kind = value(mark, "fldCharType")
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
        box = ancestor(graphic, "txbxContent")
        own = [element for element in graphic.iter() if ancestor(element, "txbxContent") is box]
        named = {local_name(element): element for element in reversed(own)}
        self.text_boxes += (element for element in own if local_name(element) == "txbxContent")
        pictures = [element for element in own if local_name(element) in ("blip", "imagedata")]
        if kinds := [kind for name, kind in _GRAPHICS.items() if name in named]:
            self._unread(kinds[0], graphic, look)
            return
        about = named.get("docPr", named.get("shape"))
        alt = "" if about is None else about.get("descr") or about.get("alt") or ""
        is_decoration = "decorative" in named and named["decorative"].get("val") in ("1", "true")
        ids = (
            any_value(p, "embed") or any_value(p, "link") or any_value(p, "id") for p in pictures
        )
        for image in filter(None, ids):
            self.tally.images += 1
            path = self.relationships[image].target if image in self.relationships else image
            self._add("image", f"[image {self.tally.images}]", graphic, look, path)
            self.pieces[-1].alt = None if is_decoration else alt.strip()
        self._add("edge", "", graphic, detail="a drawing")

    def _unread(self, kind: str, node: Element, look: RunStyle) -> None:
        self.tally.unread[kind] += 1
        self._add("object", f"[{kind}]", node, look)

    def _add(
        self, kind: PieceKind, text: str, node: Element, look: RunStyle = _PLAIN, detail: str = ""
    ) -> None:
        self.pieces.append(Piece(kind, text, node, look, self.zones, detail))


def control(element: Element) -> Zone:
    """The zone of a content control. Only one that holds rich text may be edited."""
    settings = {local_name(entry): entry for entry in element.iterfind("{*}sdtPr/*")}
    gallery = value(child(settings.get("docPartObj"), "docPartGallery"))
    if gallery == "Table of Contents":
        return Zone(CONTENTS, element, element, locked=True)
    if "citation" in settings or "CITATION" in value(settings.get("tag")).upper():
        return Zone("a citation", element, element, locked=True, cites=True)
    if "text" in settings:  # it may hold only one run, so no tracked change or comment
        return Zone("a plain-text content control", element, element, locked=True)
    is_bound = not settings.keys().isdisjoint({"dataBinding", "dropDownList", "date", "checkbox"})
    is_locked = "contentlocked" in value(settings.get("lock")).lower()
    locked = is_bound or is_locked or is_on(settings.get("showingPlcHdr"))
    return Zone("a content control", element, element, locked=locked)


def _symbol(symbol: Element) -> str:
    """The character of a `<w:sym>`, or "" if only its font knows, as with Wingdings."""
    digits = value(symbol, "char")
    code = int(digits, 16) if re.fullmatch(r"[\dA-Fa-f]{1,4}", digits) else 0
    if value(symbol, "font") == "Symbol":
        return SYMBOL_FONT.get(code, "")
    return chr(code) if code > 0xFF and chr(code).isprintable() else ""


def _first_choice(alternatives: Element) -> Element:
    """Of content that is stored twice, for new programs and for old ones, the first copy."""
    return next(iter(alternatives), alternatives)
