"""Read HTML's paragraphs, headings, lists, tables and notes, and the inline markup in them."""

import html
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any, Literal

from copydesk.article.formats import tags
from copydesk.article.formats.html import roles
from copydesk.article.formats.html.tree import (
    COMMENT,
    HEADINGS,
    STRAY,
    TEXT,
    Node,
    parse_tree,
    plain,
)
from copydesk.article.formats.html.wordpress import block_name, copies, shortcodes
from copydesk.article.formats.layout import (
    Aside,
    Element,
    Field,
    FrontMatter,
    Layout,
    Leaf,
    Link,
    Part,
    field_name,
)
from copydesk.article.formats.reader import Reader
from copydesk.article.formats.tags import Mask, find_masks
from copydesk.article.prose import OBJECT, BlockKind, FieldName, in_script, is_foreign
from copydesk.article.source import ENTITY
from copydesk.core.spans import Span, touching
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
_PERMALINKS = frozenset({"", "#", "¶", "§", "🔗"})
_UNREAD = roles.CODE | {"script", "style", "textarea"}
_SPACING_ENTITY = re.compile(rf"(?!&amp;|&#0?38;){ENTITY.pattern}(?<=;)")


def _find_masks_in_text(text: str, root: Node) -> list[Mask]:
    """The addresses, formulas, templates and shortcodes in HTML's text, in order."""
    pieces, at = [], 0
    for node in _texts(text, root):
        pieces += ["\n" * (node.start - at), text[node.start : node.end]]
        at = node.end
    # An address ends at a quote mark or a space, however that is spelled.
    words = _SPACING_ENTITY.sub(lambda entity: " " * len(entity[0]), "".join(pieces))
    words = words.replace("\r", " ")
    found = [*find_masks(words, root.start), *shortcodes(words)]
    masks: list[Mask] = []
    for mask in sorted(found):
        is_markdowns = mask.kind in ("directive", "code") and not mask.name
        if not is_markdowns and (not masks or mask.start >= masks[-1].end):
            masks.append(mask)
    return masks


def _texts(text: str, parent: Node) -> Iterator[Node]:
    for node in parent.children:
        is_switch = node.name == COMMENT and "copydesk" in text[node.start : node.end]
        if node.name == TEXT or is_switch:
            yield node
        elif node.name not in _UNREAD:
            yield from _texts(text, node)


def _seen(node: Node) -> Iterator[Node]:
    if not roles.is_unseen(node):
        yield node
        for child in node.children:
            yield from _seen(child)


class HtmlReader(Reader):
    """Fills a layout, and the parts that a page shows, in one pass."""

    def __init__(self, text: str, front: FrontMatter) -> None:
        super().__init__(text, front)
        self.root, self.parts = parse_tree(text, front.end), self.layout.parts
        self._masks = _find_masks_in_text(text, self.root)
        self._met: set[Mask] = set()
        self._link_end = 0
        self._cited: set[str] = set()  # the ids that footnote marks have pointed at so far
        self._site = roles.around_the_article(self.root)
        nodes = self.root.descendants()
        # As in WordPress's classic editor, a blank line ends a paragraph that has no tags.
        self._is_fragment = not any(node.name in ("html", "body") for node in nodes)
        self._alts = {node.attributes.get("alt") for node in nodes if node.name == "img"}

    def read(self) -> Layout:
        """Read the whole text."""
        layout = self.layout
        self.children(self.root)
        texts = (n for node in self._site for n in _seen(node) if n.name == TEXT)
        words = sum(len(self.plain_words(text).split()) for text in texts)
        if words > _MOST_WORDS_IN_A_FOOTER:
            layout.unread.append(f"{count(words, 'word')} around the page's main content")
        if frames := sum(node.name == "iframe" for node in _seen(self.root)):
            layout.unread.append(count(frames, "embedded page"))
        # An edit to words that a block's settings repeat would leave the two at odds.
        layout.skeleton += (self.text[slice(*copy.html)] for copy in copies(self.text))
        # WordPress keeps a post's footnotes apart from its body, so a mark may lead nowhere.
        layout.references = [
            mark if mark.text.casefold() in layout.footnotes else mark._replace(text="")
            for mark in layout.references
        ]
        return self.finish()

    def show(self, kind: Element | Leaf | Literal["close"], node: Node, value: Any = None) -> None:
        """Add a part that stands for a whole node."""
        self.parts.append(Part(kind, node.start, node.end, value))

    @contextmanager
    def within(self, element: Element | None, node: Node, value: Any = None) -> Iterator[None]:
        """Wrap the parts added inside the `with` block in `element`, unless it is None."""
        if element:
            self.show(element, node, value)
        yield
        if element:
            self.show("close", node)

    def children(self, parent: Node, *, bare: bool = False) -> None:
        """Read a block's children. With `bare`, its first text is not wrapped in a paragraph."""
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
            self.keep(node.start, node.end)
        elif self.is_passed_over(node):
            if self.parts[first:]:  # turned off, but still there to be read
                self.parts.insert(first, Part("paragraph", node.start, node.end))
                self.show("close", node)
        elif node.name == "hr":
            self.keep(node.start, node.end)
            self.show("rule", node)
        elif node.name in roles.MEDIA:
            self.picture(node)
            self.out.end_block()
        elif roles.is_verbatim(node) or node.name in roles.STRUCK:
            self.keep(node.start, node.end)
            lines = re.sub(r"(?i)<br\s*/?>", "\n", self.text[node.inner_start : node.inner_end])
            with self.within("code_block" if node.name in roles.CODE else "paragraph", node):
                self.show("text", node, plain(lines).strip("\r\n"))
            self.layout.embeds.append(Span(node.start, node.end))
        else:
            self.element(node)

    def _field_repeated(self, node: Node) -> FieldName | None:
        """Return "alt" for a caption that repeats alt text, "title" for pandoc's title block."""
        if node.name == "figcaption":
            return "alt" if self.plain_words(node) in self._alts else None
        return "title" if node.attributes.get("id") == "title-block-header" else None

    def element(self, node: Node) -> None:
        out, span = self.out, (node.start, node.end)
        element, value = self._element_and_value(node)
        outer = out.kind, out.level, out.in_block_quote, out.unproofed, out.field
        out.field = self._field_repeated(node) or out.field
        if not (out.kind == "footnote" and element == "item"):
            out.kind = _KINDS.get(element, out.kind)
        out.level = value if element == "heading" else out.level
        out.in_block_quote |= element == "quotation"
        if node.name in ("html", "body"):  # here `translate` and `spellcheck` only stop browsers
            out.unproofed |= is_foreign(node.attributes.get("lang", ""))
        else:
            out.unproofed = tags.is_unproofed(node.attributes, out.unproofed)
        if element == "footnote":
            words = self.plain_words(node)
            self.layout.footnotes[self._note_id(node).casefold()] = Aside(*span, words)
        if target := node.attributes.get("href"):
            self.layout.links.append(Link(*span, target))
        # A paragraph of pure filler may be cut whole, and with it whatever only wrapped it.
        if element or target:
            self.keep(node.start, node.inner_start)
        with self.within(element, node, value):
            self.children(node, bare=element in _KINDS)
        out.kind, out.level, out.in_block_quote, out.unproofed, out.field = outer

    def _element_and_value(self, node: Node) -> tuple[Element | None, Any]:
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
        return next((name for name in ids if name and name in self._cited), "")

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
            self.out.add(" ", node.start, node.end)
            self.show("break", node)
        elif label := roles.footnote_cited(node):
            self._cited.add(label)
            self.layout.references.append(Aside(node.start, node.end, label))
            self.keep(node.start, node.end)
            self.show("note", node, self.plain_words(node))
        elif node.name == "img" or node.name in roles.MEDIA:
            self.picture(node)
        elif roles.is_struck(node) or roles.is_verbatim(node):
            self.keep(node.start, node.end)
            self.out.add(OBJECT, node.start, node.end)
            words = self.plain_words(node)
            with self.within("struck" if roles.is_struck(node) else None, node):
                self.show("code" if node.name in roles.CODE else "text", node, words)
        elif self._is_permalink(node):
            self.keep(node.start, node.end)
        elif node.name == "a" and "href" in node.attributes:
            target = node.attributes["href"].strip()
            self.layout.links.append(Link(node.start, node.end, target))
            self._link_end = max(self._link_end, node.end)
            self.marked(node, "link", target)
        elif stress := roles.emphasis_kind(node):
            self.marked(node, stress)
        else:
            self.wrapper(node)

    def is_passed_over(self, node: Node) -> bool:
        """Record a comment, a hidden node or one in a `copydesk off` region, and say if it was."""
        mask = next(iter(touching(self._masks, node.start, node.start + 1)), None)
        if mask and mask.kind in ("off", "code") and node.end <= mask.end:
            self.meet(mask)
            if mask.kind == "off" and node.name != COMMENT:
                self.show("text", node, self.plain_words(node) + " ")
        elif node.name == COMMENT:
            if not block_name(self.text, node.start, node.end):
                self.record_mask(Mask(node.start, node.end, "comment"))
                if self.text.endswith("/-->", 0, node.end):  # a block that the server fills
                    self.layout.embeds.append(Span(node.start, node.end))
        elif node.name == STRAY or roles.is_unseen(node):
            for field in self._head_fields(node):
                self.read_field(field)
            self.keep(node.start, node.end)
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

    def plain_words(self, node: Node) -> str:
        """A node's words, on one line."""
        return " ".join(plain(self.text[node.inner_start : node.inner_end]).split())

    def picture(self, node: Node) -> None:
        self.layout.embeds.append(Span(node.start, node.end))
        is_read = False
        for tag in (node, *node.descendants()):
            if tag.name in ("img", "source"):
                mask = Mask(tag.start, tag.inner_start, "tag", tag.name)
                if self.out.can_break_for(tag.attributes.get("alt", "")):
                    is_read |= self.read_picture_fields(mask)
                self.record_picture(mask)
            if tag.name == "img":
                shown = tag.attributes.get("src", "").strip(), tag.attributes.get("alt", "")
                self.show("image", tag, shown)
        self.keep(node.start, node.end)
        if node.name in ("img", "picture") and not is_read:
            self.out.add(OBJECT, node.start, node.end)

    def _is_permalink(self, node: Node) -> bool:
        """Whether it is the mark, such as ¶, by which a heading links to itself."""
        is_local = node.name == "a" and node.attributes.get("href", "").strip().startswith("#")
        is_text = is_local and all(child.name == TEXT for child in node.children)
        return is_text and self.plain_words(node) in _PERMALINKS

    def marked(
        self, node: Node, kind: Literal["link", "strong", "emphasis"], target: str | None = None
    ) -> None:
        if node.children or kind == "link":
            self.keep(node.start, node.inner_start)
        start = self.out.offset
        with self.within(kind, node, target):
            for child in node.children:
                self.inline(child)
        self.out.mark(start, kind)

    def wrapper(self, node: Node) -> None:
        """Read any other inline element. Edits may drop a `span` or `font` that has no id."""
        if node.name not in ("span", "font") or "id" in node.attributes:
            self.keep(node.start, node.inner_start)
        if node.name == "sup":
            self.layout.references.append(Aside(node.start, node.inner_start, ""))
        start = self.out.offset
        self.parts += [Part("text", node.start, node.start, "“")] * (node.name == "q")
        for child in node.children:
            self.inline(child)
        self.parts += [Part("text", node.end, node.end, "”")] * (node.name == "q")
        if node.name in ("q", "cite"):
            self.out.mark(start, "quotation")

    def words(self, start: int, end: int) -> None:
        """Read a stretch of text."""
        at = start
        for mask in touching(self._masks, start, end):
            self._unmasked(at, mask.start)
            self.meet(mask)
            if mask.kind == "off":
                words = plain(self.text[max(start, mask.start) : min(end, mask.end)])
                self.parts.append(Part("text", start, end, words))
            at = mask.end
        self._unmasked(at, end)

    def meet(self, mask: Mask) -> None:
        """Record a mask the first time it is seen, since one mask may cover several nodes."""
        if mask in self._met:
            return
        self._met.add(mask)
        start, end, kind, name = mask
        self.record_mask(mask)
        source = html.unescape(self.text[start:end])
        if kind == "url" and start >= self._link_end:
            self.layout.links.append(Link(start, end, source))
        if kind == "off" or name.lstrip("/") in ("caption", "wp_caption"):
            self.out.end_block()
        else:
            self.out.add(OBJECT, start, end)
            self.parts.append(Part("text", start, end, source))

    def _unmasked(self, start: int, end: int) -> None:
        for entity in ENTITY.finditer(self.text, start, end):
            if (character := html.unescape(entity[0])) != entity[0]:
                self._literal(start, entity.start())
                self.out.add(character, *entity.span())
                self.parts.append(Part("text", *entity.span(), character))
                start = entity.end()
        self._literal(start, end)

    def _literal(self, start: int, end: int) -> None:
        if start < end:
            self.out.add_words(start, end)
            words = self.text[start:end]
            raised = in_script(words, self.out.script)
            self.parts.append(
                Part("source", start, end) if raised == words else Part("text", start, end, raised)
            )
