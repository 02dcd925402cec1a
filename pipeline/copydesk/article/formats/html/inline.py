"""Read the words of one HTML paragraph, with its links, stress, code, pictures and notes."""

import html
from bisect import bisect_right
from collections.abc import Iterator
from typing import Literal

from copydesk.article.formats import tags
from copydesk.article.formats.fields import read_field, without_fields
from copydesk.article.formats.html import roles
from copydesk.article.formats.html.characters import ENTITY, decoded, plain
from copydesk.article.formats.html.inserts import masks_in
from copydesk.article.formats.html.tree import COMMENT, STRAY, TEXT, Node
from copydesk.article.formats.html.wordpress import block_name
from copydesk.article.formats.layout import (
    Aside,
    Element,
    Field,
    Layout,
    Leaf,
    Link,
    Part,
    field_name,
)
from copydesk.article.formats.masks import Mask
from copydesk.article.prose import OBJECT, in_script
from copydesk.article.prose_builder import ProseBuilder
from copydesk.core.spans import Span

_PERMALINKS = frozenset({"", "#", "¶", "§", "🔗"})


class InlineReader:
    """Fills a layout, and the parts that a page shows, in one pass."""

    def __init__(self, text: str, root: Node) -> None:
        self.text = text
        self.layout = Layout()
        self.parts: list[Part] = []
        self.out = ProseBuilder()
        self.cited: set[str] = set()
        """The ids that footnote marks have pointed at so far."""
        self._masks = masks_in(text, root)
        self._mask_ends = [mask.end for mask in self._masks]
        self._met: set[Mask] = set()
        self._links = 0

    def inline(self, node: Node) -> None:
        """Read a node that holds no blocks."""
        if node.name == TEXT:
            self.words(node.start, node.end)
        elif not self.is_passed_over(node):
            outer = self.out.unproofed, self.out.script
            self.out.unproofed = tags.is_unproofed(node.attributes, self.out.unproofed)
            self.out.script = tags.SCRIPTS.get(node.name, self.out.script)
            self._inline_element(node)
            self.out.unproofed, self.out.script = outer

    def _inline_element(self, node: Node) -> None:
        if node.name == "br":
            self.out.add_space(node.start, node.end)
            self.parts.append(Part("break", node.start, node.end))
        elif label := roles.footnote_cited(node):
            self.cited.add(label)
            self.layout.references.append(Aside(node.start, node.end, label))
            self.keep(node)
            self.parts.append(Part("note", node.start, node.end, self.words_of(node)))
        elif node.name == "img" or node.name in roles.MEDIA:
            self.picture(node)
        elif roles.is_struck(node):
            self.verbatim(node, "struck")
        elif roles.is_verbatim(node):
            self.verbatim(node)
        elif node.name == "a" and "href" in node.attributes:
            self.link(node)
        elif stress := roles.stress_of(node):
            self.marked(node, stress)
        else:
            self.wrapper(node)

    def is_passed_over(self, node: Node) -> bool:
        """Whether a node is a comment, is unseen or is turned off. If so, it is noted."""
        mask = self.mask_at(node.start)
        if mask and mask.kind in ("off", "code") and node.end <= mask.end:
            self.meet(mask)
            if mask.kind == "off" and node.name != COMMENT:
                self.parts.append(Part("text", node.start, node.end, self.words_of(node) + " "))
        elif node.name == COMMENT:
            if not block_name(self.text, node.start, node.end):
                tags.note_in(self.layout, self.text, Mask(node.start, node.end, "comment"))
                if self.text.endswith("/-->", 0, node.end):  # a block that the server fills
                    self.layout.embeds.append(Span(node.start, node.end))
        elif node.name == STRAY or roles.is_unseen(node):
            for field in self._head_fields(node):
                read_field(self.out, self.layout, self.text, field)
            self.keep(node)
        else:
            return False
        return True

    def _head_fields(self, node: Node) -> Iterator[Field]:
        """The page's title and description, which readers see in a tab or a search result."""
        key = node.attributes.get("name") or node.attributes.get("property") or ""
        if node.name == "head":
            yield from (field for child in node.children for field in self._head_fields(child))
        elif node.name == "title":
            words = Span(node.inner_start, node.inner_end)
            yield Field(*words, "title", "text", words)
        elif node.name == "meta" and (name := field_name(key.rpartition(":")[2])):
            contents = tags.attribute_fields(self.text, node.start, node.end, ("content",))
            yield from (field._replace(name=name) for field in contents)

    def keep(self, node: Node) -> None:
        """Note a node in which no edit may change anything but a field."""
        kept = without_fields(self.text, node.start, node.end, self.layout.fields)
        self.layout.skeleton.append(kept)

    def words_of(self, node: Node) -> str:
        """A node's words, on one line."""
        return " ".join(plain(self.text[node.inner_start : node.inner_end]).split())

    def picture(self, node: Node) -> None:
        self.layout.embeds.append(Span(node.start, node.end))
        is_read = False
        for tag in (node, *node.descendants()):
            if tag.name in ("img", "source"):
                mask = Mask(tag.start, tag.inner_start, "tag", tag.name)
                if self.out.is_between_sentences:
                    is_read |= tags.read_picture_fields(self.out, self.layout, self.text, mask)
                tags.note_picture(self.layout, self.text, mask)
            if tag.name == "img":
                shown = tag.attributes.get("src", "").strip(), tag.attributes.get("alt", "")
                self.parts.append(Part("image", tag.start, tag.end, shown))
        self.keep(node)
        if node.name in ("img", "picture") and not is_read:
            self.out.add(OBJECT, node.start, node.end)

    def verbatim(self, node: Node, element: Element | None = None) -> None:
        self.keep(node)
        self.out.add(OBJECT, node.start, node.end)
        kind: Leaf = "code" if node.name in roles.CODE else "text"
        self.show(element, node, Part(kind, node.start, node.end, self.words_of(node)))

    def show(self, element: Element | None, node: Node, inside: Part) -> None:
        """Add a part that has no prose, within an element if one is given."""
        span = node.start, node.end
        self.parts += [Part(element, *span), inside, Part("close", *span)] if element else [inside]

    def link(self, node: Node) -> None:
        target = node.attributes["href"].strip()
        is_text = all(child.name == TEXT for child in node.children)
        if target.startswith("#") and is_text and self.words_of(node) in _PERMALINKS:
            self.keep(node)
            return
        self.layout.links.append(Link(node.start, node.end, target))
        self._links += 1
        self.marked(node, "link", target)
        self._links -= 1

    def marked(
        self, node: Node, kind: Literal["link", "strong", "emphasis"], target: str | None = None
    ) -> None:
        if node.children or kind == "link":
            self.layout.skeleton.append(self.text[node.start : node.inner_start])
        self.parts.append(Part(kind, node.start, node.end, target))
        self.out.open_inline()
        for child in node.children:
            self.inline(child)
        self.out.close_inline(kind)
        self.parts.append(Part("close", node.start, node.end))

    def wrapper(self, node: Node) -> None:
        """Any other element. A `span` or `font` only styles its words, and may go with them."""
        if node.name not in ("span", "font") or "id" in node.attributes:
            self.layout.skeleton.append(self.text[node.start : node.inner_start])
        if node.name == "sup":
            self.layout.references.append(Aside(node.start, node.inner_start, ""))
        if quotes := node.name in ("q", "cite"):
            self.out.quotation(opens=True)
        self.parts += [Part("text", node.start, node.start, "“")] * (node.name == "q")
        for child in node.children:
            self.inline(child)
        self.parts += [Part("text", node.end, node.end, "”")] * (node.name == "q")
        if quotes:
            self.out.quotation(opens=False)

    def mask_at(self, at: int) -> Mask | None:
        """The mask that covers an offset."""
        index = bisect_right(self._mask_ends, at)
        return next((mask for mask in self._masks[index : index + 1] if mask.start <= at), None)

    def words(self, start: int, end: int) -> None:
        """Read a stretch of text."""
        index = bisect_right(self._mask_ends, start)
        while index < len(self._masks) and (mask := self._masks[index]).start < end:
            self._unmasked(start, mask.start)
            self.meet(mask)
            if mask.kind == "off":
                self.parts.append(
                    Part("text", start, end, plain(self.text[start : min(end, mask.end)]))
                )
            start, index = mask.end, index + 1
        self._unmasked(start, end)

    def meet(self, mask: Mask) -> None:
        if mask in self._met:
            return
        self._met.add(mask)
        start, end, kind, name = mask
        tags.note_in(self.layout, self.text, mask)
        source = html.unescape(self.text[start:end])
        if kind == "url" and not self._links:
            self.layout.links.append(Link(start, end, source))
        if kind == "off" or name.lstrip("/") in ("caption", "wp_caption"):
            self.out.end_block()
        else:
            self.out.add(OBJECT, start, end)
            self.parts.append(Part("text", start, end, source))

    def _unmasked(self, start: int, end: int) -> None:
        for entity in ENTITY.finditer(self.text, start, end):
            if (character := decoded(entity)) != entity[0]:
                self._literal(start, entity.start())
                self.out.add(character, *entity.span())
                self.parts.append(Part("text", *entity.span(), character))
                start = entity.end()
        self._literal(start, end)

    def _literal(self, start: int, end: int) -> None:
        if start < end:
            self.out.add_words(self.text, start, end)
            words = self.text[start:end]
            raised = in_script(words, self.out.script)
            self.parts.append(
                Part("source", start, end) if raised == words else Part("text", start, end, raised)
            )
