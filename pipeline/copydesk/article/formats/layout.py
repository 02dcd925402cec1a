"""What parsing finds in an article. Offsets count in the source, except inside `Prose`."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple, get_args

from copydesk.article.prose import FieldName, Prose
from copydesk.core.spans import Span, starting_in

IMAGE_SUFFIX = r"\.(?:png|jpe?g|gif|webp|avif|svg|bmp|tiff?|heic)"
WEB_ADDRESS = (
    r"""\b(?:https?://|ftp://|www\.)(?:[^\s<>\[\]()*"”`|{]|\([^\s()]*\))+(?<![.,;:!?'’_])"""
)
"""A pattern for an address that is written out in running text."""
SHOWN_KEY = (
    r"(?:\w*(?:title|description|caption|headline|summary|excerpt)|(?:\w+_)?alt(?:_?text)?"
    r"|standfirst|dek|lede|tagline|teaser)"
)
"""A pattern for the attributes and front matter keys whose values readers see."""


FieldStyle = Literal[
    "plain", "single", "double", "block", "toml", "literal", "attribute", "text", "shortcode",
    "markdown",
]  # fmt: skip
"""YAML's four styles, TOML's two, HTML's two, a shortcode's argument, or Markdown's alt text."""


class Field(NamedTuple):
    """A title, description or alt text. `start` and `end` leave out its quote marks."""

    start: int
    end: int
    name: FieldName
    style: FieldStyle
    outer: Span
    """The value with its quote marks."""
    value: str = ""
    """In front matter, the value as the YAML or TOML parser reads it."""


def field_name(key: str) -> FieldName | None:
    """Which field a front matter key or an attribute holds, if readers see its value."""
    key = re.sub(r"\W", "_", re.sub(r"(?<=[a-z])(?=[A-Z])", "_", key)).lower()
    if not re.fullmatch(SHOWN_KEY, key):
        return None
    if key.endswith(("title", "headline")):
        return "title"
    return "alt" if "alt" in key.split("_") or key.endswith("alttext") else "description"


@dataclass(frozen=True)
class FrontMatter:
    """The settings that open an article. YAML values stay strings, so `NO` is never false."""

    end: int = 0
    data: dict[str, Any] = field(default_factory=dict)
    error: str | None = None
    """Why `data` is empty though the block is not."""
    fields: tuple[Field, ...] = ()


class Link(NamedTuple):
    """A link. A reference is resolved to its target."""

    start: int
    end: int
    target: str


class ImageUse(NamedTuple):
    """One place where an article shows an image."""

    start: int
    end: int
    path: str
    """As the article writes it."""
    lacks_alt: bool = False
    literal: bool = True
    """False where a template decides what the path means."""
    data: bytes | None = None
    """The picture itself, where the article's own file holds it."""
    alt: str = ""


class Aside(NamedTuple):
    """Text that is not prose, such as a caption, a comment or a footnote's label."""

    start: int
    end: int
    text: str


Element = Literal[
    "paragraph", "heading", "emphasis", "strong", "struck", "link", "list", "item", "quotation",
    "code_block", "raw_block", "table", "table_head", "row", "cell", "footnote",
]  # fmt: skip
ELEMENTS = frozenset(get_args(Element))
Leaf = Literal["source", "raw", "text", "code", "note", "image", "break", "rule"]


class Part(NamedTuple):
    """One item in the flat list that makes up a page: an element's start, a `close`, or a leaf.

    `source` and `raw` leaves are shown as written. `value` is a heading's level, a list's first
    number, a link's target, a table's alignments, an image's path and alt text, or else text.
    """

    kind: Element | Leaf | Literal["close"]
    start: int
    end: int
    value: Any = None


@dataclass
class Layout:
    """All that parsing finds in a draft."""

    prose: Prose = field(default_factory=Prose)
    links: list[Link] = field(default_factory=list)
    images: list[ImageUse] = field(default_factory=list)
    captions: list[Aside] = field(default_factory=list)
    """What readers see but is neither prose nor a field, such as a tooltip."""
    fields: list[Field] = field(default_factory=list)
    """The title, description and alt text, in order. Their words are blocks of the prose."""
    pairs: list[Span] = field(default_factory=list)
    """In Markdown, each link or emphasis with its marks, innermost first."""
    anchors: set[str] = field(default_factory=set)
    """Word's bookmarks, which a link may point at though they are not in the text."""
    comments: list[Aside] = field(default_factory=list)
    references: list[Aside] = field(default_factory=list)
    """Marks that cite something, in order. A footnote's has its label; any other has no text."""
    footnotes: dict[str, Aside] = field(default_factory=dict)
    """Each footnote, by its label in lower case."""
    embeds: list[Span] = field(default_factory=list)
    """Content without prose: code, formulas, pictures and whatever a tag brings in."""
    raw: list[Span] = field(default_factory=list)
    """Tags, templates and formulas, which a page shows as they are written."""
    unread: list[str] = field(default_factory=list)
    """Names of the places whose text no gate checks, such as "the page header"."""
    skeleton: list[str] = field(default_factory=list)
    """The markup, in order. An edit that changes this list has changed more than words."""
    parts: list[Part] = field(default_factory=list)
    """What a page shows, if the format finds that in the same pass. Ask the draft for it."""

    def field_at(self, offset: int) -> Field | None:
        """The field that holds a source offset, if one does."""
        at = bisect_right(self.fields, offset, key=lambda found: found.outer.start) - 1
        return self.fields[at] if at >= 0 and offset < self.fields[at].outer.end else None

    def references_opening(self, start: int, end: int) -> Sequence[Aside]:
        """The footnote and citation marks that start within a stretch of source."""
        return starting_in(self.references, start, end)
