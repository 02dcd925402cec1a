"""HTML as a tree that knows where each tag stands in the source, and the characters in its text.

The parsers that build trees forget the offsets, and `html.parser` gives no token's end and reads
raw text differently from one patch release to the next.
"""

import html
import re
from collections.abc import Container
from dataclasses import dataclass, field
from functools import lru_cache

from copydesk.article.formats.tags import VOID, parse_attributes
from copydesk.article.source import ENTITY
from copydesk.english.quotes import INVISIBLE

TEXT, COMMENT, STRAY, ROOT = "#text", "#comment", "#stray", "#root"
"""The names of nodes that are not elements. A stray is a doctype, PHP or an unmatched end tag."""

BLOCKS = frozenset(
    "address article aside blockquote body caption center dd details dialog div dl dt fieldset"
    " figcaption figure footer form h1 h2 h3 h4 h5 h6 head header hgroup hr html legend li main"
    " menu nav ol p pre section summary table tbody td tfoot th thead tr ul".split()
)
HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
MARKUP = re.compile(
    r"""<(?: (?P<comment>!--(?:-?>|.*?(?:--!?>|\Z)))
           | \?(?:php|=).*?(?:\?>|\Z) | !\[CDATA\[.*?(?:\]\]>|\Z) | [!?][^>]*+>? | />
           | (?P<closes>/)?(?P<name>[A-Za-z][^\s/>]*+)
             (?: =\s*+"[^"]*+" | =\s*+'[^']*+' | <\?[^<>]*+>? | [^>] )*+ >? )""",
    re.VERBOSE | re.DOTALL,
)
"""A tag, a comment or a declaration. As in a browser, one that never ends takes the rest."""

_RAW_TEXT = frozenset("iframe noembed noframes script style textarea title xmp".split())
_IN_HEAD = frozenset("base link meta noscript script style template title".split())
_SCOPES = frozenset("button caption object table td template th".split())
_CELLS = {"td", "th", "caption"}
# For each start tag: the open elements that it closes, and those at which that search stops.
_ENDS: dict[str, tuple[Container[str], Container[str]]] = {
    "a": ({"a"}, BLOCKS),
    "li": ({"li"}, {"ul", "ol", "menu", *_SCOPES}),
    **dict.fromkeys(("dt", "dd"), ({"dt", "dd"}, {"dl", *_SCOPES})),
    **dict.fromkeys(("td", "th"), (_CELLS, {"table"})),
    "tr": ({"tr", "caption"}, {"table"}),
    **dict.fromkeys(("thead", "tbody", "tfoot"), ({"thead", "tbody", "tfoot", "tr"}, {"table"})),
    **dict.fromkeys(HEADINGS, (set(HEADINGS), BLOCKS)),
}
_DEEPEST = 100
"""Past this depth elements become siblings, as they do in browsers."""


@dataclass(slots=True, eq=False)
class Node:
    """An element, text or a comment. An element's tags lie outside `inner_start:inner_end`."""

    name: str
    start: int
    inner_start: int
    inner_end: int
    end: int
    attributes: dict[str, str] = field(default_factory=dict)
    children: list["Node"] = field(default_factory=list)
    holds_blocks: bool = False

    @property
    def is_block(self) -> bool:
        """Whether it stands apart from the words on either side."""
        return self.holds_blocks or self.name in BLOCKS

    @property
    def classes(self) -> list[str]:
        """The words of its `class`."""
        return self.attributes.get("class", "").split()

    def descendants(self) -> list["Node"]:
        """Every node inside it, in order."""
        found, waiting = [], self.children[::-1]
        while waiting:
            found.append(node := waiting.pop())
            waiting += node.children[::-1]
        return found


@lru_cache(maxsize=8)
def parse_tree(text: str, start: int) -> Node:
    """The text from `start` on. Missing end tags are supplied, and nothing is an error."""
    builder = _Builder(start, len(text))
    while tag := MARKUP.search(text, start):
        builder.leaf(TEXT, start, tag.start())
        name, start = (tag["name"] or "").lower(), tag.end()
        if not name:
            builder.leaf(COMMENT if tag["comment"] else STRAY, *tag.span())
        elif tag["closes"]:
            builder.end_tag(name, *tag.span())
        elif builder.start_tag(name, tag) and name in _RAW_TEXT:
            builder.leaf(TEXT, start, start := _end_of_raw_text(text, name, start))
    builder.leaf(TEXT, start, len(text))
    builder.close_from(1, len(text))
    return builder.open[0]


def _end_of_raw_text(text: str, name: str, start: int) -> int:
    """Where the end tag stands. In a script, one that follows `<!--` and `<script` is only text."""
    others = r"|<!(?=--)|-->|<script(?=[\s/>])" if name == "script" else ""
    in_comment = in_inner_script = False
    for token in re.compile(rf"</{name}(?=[\s/>]){others}", re.IGNORECASE).finditer(text, start):
        if token[0].startswith("</") and not in_inner_script:
            return token.start()
        in_inner_script = in_comment and (
            token[0][1] in "sS" or (in_inner_script and token[0] == "<!")
        )
        in_comment = token[0] == "<!" or (in_comment and token[0] != "-->")
    return len(text)


class _Builder:
    def __init__(self, start: int, end: int) -> None:
        self.open = [Node(ROOT, start, start, end, end)]

    def leaf(self, name: str, start: int, end: int) -> None:
        if start < end:
            self.open[-1].children.append(Node(name, start, start, end, end))

    def start_tag(self, name: str, tag: re.Match[str]) -> bool:
        """Add an element, and say whether it is left open."""
        start, end = tag.span()
        if self.open[-1].name == "head" and name not in _IN_HEAD:
            self.close_from(len(self.open) - 1, start)
        if name in BLOCKS:
            self.close_from(self.find({"p"}, _SCOPES), start)
        if name in _ENDS:
            while depth := self.find(*_ENDS[name]):
                self.close_from(depth, start)
        self.close_from(_DEEPEST, start)
        has_attributes = end - tag.end("name") > 2
        node = Node(name, start, end, end, end, parse_attributes(tag[0]) if has_attributes else {})
        self.open[-1].children.append(node)
        if name in BLOCKS:
            for parent in self.open:
                parent.holds_blocks = True
        if name in VOID or (tag[0].endswith("/>") and name != "a" and name not in BLOCKS):
            return False
        self.open.append(node)
        return True

    def end_tag(self, name: str, start: int, end: int) -> None:
        names = HEADINGS if name in HEADINGS else (name,)
        if name in BLOCKS:
            depth = self.find(names, () if name == "table" else ("table",))
        else:
            depth = self.find(names, ("td", "th"))
        if not depth:
            # Browsers take these two for a line break and an empty paragraph.
            self.leaf(name if name in ("br", "p") else STRAY, start, end)
            return
        node = self.open[depth]
        self.close_from(depth, start)
        node.end = end

    def find(self, names: Container[str], limits: Container[str]) -> int:
        """Return the depth of the innermost open element in `names`, or 0. Stop at `limits`."""
        for depth in range(len(self.open) - 1, 0, -1):
            if self.open[depth].name in names:
                return depth
            if self.open[depth].name in limits:
                break
        return 0

    def close_from(self, depth: int, at: int) -> None:
        while 0 < depth < len(self.open):
            node = self.open.pop()
            node.inner_end = node.end = at


_TAG_OR_ENTITY = re.compile(rf"</?[A-Za-z][^<>]*>|{ENTITY.pattern}")
_UNSEEN = dict.fromkeys(map(ord, INVISIBLE))


def plain(source: str) -> str:
    """The words in a stretch of source. A block ends in a blank line."""

    def as_space(tag: re.Match[str]) -> str:
        name = (tag["name"] or "").lower()
        return "\n" * (1 + bool(tag["closes"])) if name in BLOCKS else " " * (name == "br")

    words = ENTITY.sub(lambda entity: html.unescape(entity[0]), MARKUP.sub(as_space, source))
    return words.translate(_UNSEEN)


def without_echoes(wording: str, source: str) -> str:
    """Convert to plain text the tags and entities that `wording` copied from `source`.

    Any others are left as they are, to be treated as literal text.
    """
    known = set(_TAG_OR_ENTITY.findall(source))
    return _TAG_OR_ENTITY.sub(lambda m: plain(m[0]) if m[0] in known else m[0], wording)
