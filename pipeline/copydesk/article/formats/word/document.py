"""A Word document as it reads with every tracked change accepted, tied to its XML.

Its plain text has a line for each paragraph, with a tab between the cells of a row and the notes
at the end. What has no words stands there as a token: `[^1]`, `[image 1]`, `[equation]`.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from copydesk.article.formats.word.package import Element, Package
from copydesk.article.prose import Script, in_script
from copydesk.core.spans import touching

PieceKind = Literal["words", "break", "note", "label", "image", "object", "edge", "comment"]
"""A `note` is a footnote's mark in the body, and a `label` is the mark that opens the footnote. Two
kinds have no text: an `edge` is a boundary that an edit should not cross, and a `comment` is the
start or end of a comment's range."""

_SYMBOLS = dict(
    zip(
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIKLMNOPQRSTUWXYZ-@£¥«¬®°±³´·¸¹º»Ö<>=+%~",
        "αβχδεφγηιϕκλμνοπθρστυϖωξψζΑΒΧΔΕΦΓΗΙΚΛΜΝΟΠΘΡΣΤΥΩΞΨΖ−≅≤∞↔←→°±≥×•÷≠≡≈√<>=+%∼",
        strict=True,
    )
)
SYMBOL_FONT = {ord(key) + area: drawn for key, drawn in _SYMBOLS.items() for area in (0, 0xF000)}
"""What the Symbol font draws for a character, which Word may store in the private use area."""


class RunStyle(NamedTuple):
    """The formatting of a run, as far as it bears on what the words are."""

    strong: bool = False
    emphasis: bool = False
    struck: bool = False
    script: Script | None = None
    symbol_font: bool = False
    code: bool = False
    hidden: bool = False
    foreign: bool = False
    no_proof: bool = False


PLAIN = RunStyle()


@dataclass(eq=False, slots=True)
class Zone:
    """A link, a field's result or a content control."""

    name: str
    """What an editor would call it."""
    first: Element
    last: Element
    target: str | None = None
    """A link's address."""
    locked: bool = False
    """Whether Word or another program writes its text, and would undo an edit."""
    cites: bool = False


@dataclass(eq=False, slots=True)
class Piece:
    """The text that one XML element stands for."""

    kind: PieceKind
    text: str
    node: Element
    look: RunStyle
    zones: tuple[Zone, ...]
    """The links, fields and content controls that hold it, outermost first."""
    detail: str = ""
    """A note's number, an image's path, what an edge is the edge of, or a symbol's character."""
    alt: str | None = None
    """An image's description. None for one that is marked as decoration."""
    start: int = 0
    end: int = 0

    @property
    def shown(self) -> str:
        """What a reader sees: a symbol as its character, and raised digits as such."""
        if self.kind == "object":
            return self.detail or self.text
        return in_script(self.in_font, self.look.script)

    @property
    def in_font(self) -> str:
        """The text as its font draws it: in the Symbol font, an m is a μ."""
        return self.text.translate(SYMBOL_FONT) if self.look.symbol_font else self.text

    @property
    def link(self) -> Zone | None:
        """The link that holds it."""
        return next((zone for zone in self.zones if zone.target is not None), None)


class Role(NamedTuple):
    """The kind of paragraph, such as a heading or a list item, going by its style and numbering."""

    kind: Literal["paragraph", "heading", "item", "quotation", "code", "caption", "byline", "toc"]
    level: int = 0
    """A heading's level from 1, or an item's from 0."""
    numbered: bool = False
    indented: bool = False


class Cell(NamedTuple):
    """A place in a table. A table inside a cell is read as that cell's paragraphs."""

    table: int
    row: int
    column: int


@dataclass(eq=False, slots=True)
class Paragraph:
    """A paragraph that has text. A drop cap or a deleted mark joins several `<w:p>` into one."""

    element: Element
    """Its last `<w:p>`, whose mark ends the paragraph."""
    part: str
    role: Role
    pieces: list[Piece]
    cell: Cell | None = None
    note: str | None = None
    """The number of the note that it is in."""
    start: int = 0
    end: int = 0

    @property
    def locked_by(self) -> Zone | None:
        """The content control around the whole paragraph, if nothing may be added inside it."""
        zones = (zone for piece in self.pieces if piece.text for zone in piece.zones if zone.locked)
        return next((z for z in zones if z.first in self.element.iterancestors()), None)


@dataclass(eq=False)
class Document:
    """A parsed .docx: its plain text, its paragraphs, and the XML that they came from."""

    package: Package
    text: str = ""
    paragraphs: list[Paragraph] = field(default_factory=list)
    trees: dict[str, Element] = field(default_factory=dict)
    """The body's part and the notes', by name."""
    unread: list[str] = field(default_factory=list)
    """What holds text that is not in `text`."""

    def paragraphs_over(self, start: int, end: int) -> Sequence[Paragraph]:
        """The paragraphs that a stretch of text touches, if only at an end."""
        return touching(self.paragraphs, start - 1, end + 1)

    def pieces_over(self, start: int, end: int) -> list[Piece]:
        """The pieces that overlap a stretch of text, and the empty ones inside it."""
        pieces = (piece for p in self.paragraphs_over(start, end) for piece in p.pieces)
        return [piece for piece in pieces if piece.start < end and start < piece.end]
