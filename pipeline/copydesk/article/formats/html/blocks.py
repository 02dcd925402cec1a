"""Read HTML's blocks: paragraphs with or without tags, headings, lists, tables and footnotes."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from copydesk.article.formats.fields import read_front_fields
from copydesk.article.formats.html import roles
from copydesk.article.formats.html.characters import plain
from copydesk.article.formats.html.inline import InlineReader
from copydesk.article.formats.html.tree import COMMENT, HEADINGS, STRAY, TEXT, Node, tree_of
from copydesk.article.formats.html.wordpress import copies
from copydesk.article.formats.layout import Aside, Element, FrontMatter, Layout, Link, Part
from copydesk.article.formats.tags import is_unproofed
from copydesk.article.prose import BlockKind, FieldName, is_foreign
from copydesk.core.spans import Span
from copydesk.core.text import count

BLANK_LINE = re.compile(r"(?>\r\n?|\n)(?:[ \t]*+(?>\r\n?|\n))+")
_ELEMENTS: dict[str, Element] = {
    "ul": "list", "ol": "list", "li": "item", "blockquote": "quotation", "table": "table",
    "tr": "row", "td": "cell", "th": "cell", **dict.fromkeys(HEADINGS, "heading"),
}  # fmt: skip
_KINDS: dict[Element | None, BlockKind] = {
    "heading": "heading", "item": "item", "cell": "cell", "footnote": "footnote",
}  # fmt: skip
_MOST_WORDS_IN_A_FOOTER = 40
_SHOWN = ("image", "code", "note")
_NOT_CONTENT = (COMMENT, STRAY, "br")


def read(text: str, front: FrontMatter) -> tuple[Layout, list[Part]]:
    """The layout of the text, and the parts that a page shows."""
    root = tree_of(text, front.end)
    reader = _BlockReader(text, root)
    read_front_fields(reader.out, reader.layout, text, front)
    reader.children(root)
    layout = reader.layout
    layout.prose = reader.out.finish()
    layout.links.sort()
    layout.unread += reader.left_unread(root)
    layout.note_unread_alt()
    # An edit to words that a block's settings repeat would leave the two at odds.
    layout.skeleton += (text[slice(*copy.html)] for copy in copies(text))
    # WordPress keeps a post's footnotes apart from its body, so a mark may lead out of the file.
    layout.references = [
        mark if mark.text.casefold() in layout.footnotes else mark._replace(text="")
        for mark in layout.references
    ]
    return layout, reader.parts


def _seen(node: Node) -> Iterator[Node]:
    if not roles.is_unseen(node):
        yield node
        for child in node.children:
            yield from _seen(child)


class _BlockReader(InlineReader):
    def __init__(self, text: str, root: Node) -> None:
        super().__init__(text, root)
        self._site = roles.around_the_article(root)
        nodes = root.descendants()
        # As in WordPress's classic editor, a blank line ends a paragraph that has no tags.
        self._is_fragment = not any(node.name in ("html", "body") for node in nodes)
        self._alts = {node.attributes.get("alt") for node in nodes if node.name == "img"}

    def left_unread(self, root: Node) -> Iterator[str]:
        """What might be taken for part of the article, but is not read."""
        texts = (n for node in self._site for n in _seen(node) if n.name == TEXT)
        if (
            words := sum(len(self.words_of(text).split()) for text in texts)
        ) > _MOST_WORDS_IN_A_FOOTER:
            yield f"{count(words, 'word')} around the page's main content"
        if frames := sum(node.name == "iframe" for node in _seen(root)):
            yield count(frames, "embedded page")

    def children(self, parent: Node, *, bare: bool = False) -> None:
        """Read what a block holds. With `bare`, its first words need no paragraph around them."""
        run: list[Node] = []
        for node in self._with_breaks(parent):
            if node and not node.is_block and node not in self._site:
                run.append(node)
                continue
            bare = not self.paragraph(run, bare=bare) and bare
            run = []
            if node:
                self.block(node)
        self.paragraph(run, bare=bare)

    def _with_breaks(self, parent: Node) -> Iterator[Node | None]:
        """The children, with None where a blank line or a second `br` ends a paragraph."""
        splits = self._is_fragment and parent.name != "p" and parent.name not in HEADINGS
        after_a_break = False
        for node in parent.children:
            start = node.start
            if node.name == "br" and after_a_break and parent.name not in HEADINGS:
                yield None
                continue
            after_a_break = node.name == "br" or (after_a_break and roles.is_blank(self.text, node))
            if splits and node.name == TEXT:
                for gap in BLANK_LINE.finditer(self.text, start, node.end):
                    yield from (Node(TEXT, start, start, gap.start(), gap.start()), None)
                    start = gap.end()
            yield node if start == node.start else Node(TEXT, start, start, node.end, node.end)

    def paragraph(self, run: Sequence[Node], *, bare: bool) -> bool:
        """Read a run of inline nodes, and say whether it shows anything."""
        first = len(self.parts)
        content = [
            n for n in run if n.name not in _NOT_CONTENT and not roles.is_blank(self.text, n)
        ]
        for node in run:
            if node.name != "br":
                self.inline(node)
            elif content and content[0].start < node.start < content[-1].start:
                self.layout.skeleton.append("br")
                self.inline(node)
        self.out.end_block()
        if not any(map(self._shows, self.parts[first:])):
            del self.parts[first:]
            return False
        if not bare:
            span = self.parts[first].start, run[-1].end
            self.parts.insert(first, Part("paragraph", *span))
            self.parts.append(Part("close", *span))
        return True

    def _shows(self, part: Part) -> bool:
        if part.kind == "source":
            return not self.text[part.start : part.end].isspace()
        return bool(part.value.strip()) if part.kind == "text" else part.kind in _SHOWN

    def block(self, node: Node) -> None:
        first = len(self.parts)
        if node in self._site:
            self.keep(node)
        elif self.is_passed_over(node):
            if self.parts[first:]:  # turned off, but still there to be read
                self.show("paragraph", node, self.parts.pop())
        elif node.name == "hr":
            self.keep(node)
            self.parts.append(Part("rule", node.start, node.end))
        elif node.name in roles.MEDIA:
            self.picture(node)
            self.out.end_block()
        elif roles.is_verbatim(node) or node.name in roles.STRUCK:
            self.as_it_stands(node, "code_block" if node.name in roles.CODE else "paragraph")
            self.layout.embeds.append(Span(node.start, node.end))
        else:
            with self.element(node) as element:
                self.children(node, bare=element in _KINDS)

    def _field_repeated(self, node: Node) -> FieldName | None:
        """The field that a caption repeats, or the title block as pandoc sets it out."""
        if node.name == "figcaption":
            return "alt" if self.words_of(node) in self._alts else None
        return "title" if node.attributes.get("id") == "title-block-header" else None

    def as_it_stands(self, node: Node, element: Element) -> None:
        self.keep(node)
        words = plain(re.sub(r"(?i)<br\s*/?>", "\n", self.text[node.inner_start : node.inner_end]))
        self.show(element, node, Part("text", node.start, node.end, words.strip("\r\n")))

    @contextmanager
    def element(self, node: Node) -> Iterator[Element | None]:
        out, span = self.out, (node.start, node.end)
        element, value = self._element_of(node)
        outer = out.kind, out.level, out.in_block_quote, out.unproofed, out.field
        out.field = self._field_repeated(node) or out.field
        if not (out.kind == "footnote" and element == "item"):
            out.kind = _KINDS.get(element, out.kind)
        out.level = value if element == "heading" else out.level
        out.in_block_quote |= element == "quotation"
        if node.name in ("html", "body"):  # here `translate` and `spellcheck` only stop browsers
            out.unproofed |= is_foreign(node.attributes.get("lang", ""))
        else:
            out.unproofed = is_unproofed(node.attributes, out.unproofed)
        if element == "footnote":
            words = self.words_of(node)
            self.layout.footnotes[self._note_id(node).casefold()] = Aside(*span, words)
        if target := node.attributes.get("href"):
            self.layout.links.append(Link(*span, target))
        # A paragraph of pure filler may be cut whole, and with it whatever only wrapped it.
        if element or target:
            self.layout.skeleton.append(self.text[node.start : node.inner_start])
        self.parts += [Part(element, *span, value)] if element else []
        yield element
        self.parts += [Part("close", *span)] if element else []
        out.kind, out.level, out.in_block_quote, out.unproofed, out.field = outer

    def _element_of(self, node: Node) -> tuple[Element | None, Any]:
        if self._note_id(node) and node.name not in HEADINGS and self.out.kind != "footnote":
            return "footnote", str(len(self.layout.footnotes) + 1)
        element = _ELEMENTS.get(node.name)
        if element == "heading":
            return element, int(node.name[1])
        if element == "list" and any(map(self._note_id, node.children)):
            return None, None
        if node.name == "ol":
            first = node.attributes.get("start", "")
            return element, int(first) if re.fullmatch(r"[0-9]{1,9}", first) else 1
        if element == "row" and not any(cell.name == "td" for cell in node.children):
            is_first = bool(self.parts) and self.parts[-1].kind == "table"
            return "table_head" if is_first else "row", None
        return element, () if element == "table" else None

    def _note_id(self, node: Node) -> str:
        """The id by which a footnote was cited: its own, or that of the anchor that opens it."""
        holders = node, *(child for child in node.children[:1] if child.name == "a")
        ids = (holder.attributes.get(key) for holder in holders for key in ("id", "name"))
        return next((name for name in ids if name and name in self.cited), "")
