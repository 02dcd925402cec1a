"""Read HTML's paragraphs, headings, lists, tables and notes, and the inline markup in them."""

import html
import re
from collections.abc import Iterator, Sequence
from typing import Any, Literal

from copydesk.article.formats import tags
from copydesk.article.formats.fields import read_field, read_front_fields, without_fields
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
from copydesk.article.formats.tags import Mask, find_masks
from copydesk.article.prose import OBJECT, BlockKind, FieldName, ProseBuilder, in_script, is_foreign
from copydesk.article.source import ENTITY
from copydesk.core.spans import Span
from copydesk.core.text import count

_UNREAD = roles.CODE | {"script", "style", "textarea"}
_SPACING_ENTITY = re.compile(rf"(?!&amp;|&#0?38;){ENTITY.pattern}(?<=;)")


def find_html_masks(text: str, root: Node) -> list[Mask]:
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
        self._masks = find_html_masks(text, root)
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
            self.parts.append(Part("note", node.start, node.end, self.plain_words(node)))
        elif node.name == "img" or node.name in roles.MEDIA:
            self.picture(node)
        elif roles.is_struck(node):
            self.verbatim(node, "struck")
        elif roles.is_verbatim(node):
            self.verbatim(node)
        elif node.name == "a" and "href" in node.attributes:
            self.link(node)
        elif stress := roles.emphasis_kind(node):
            self.marked(node, stress)
        else:
            self.wrapper(node)

    def is_passed_over(self, node: Node) -> bool:
        """Record a comment, a hidden node or one in a `copydesk off` region, and say if it was."""
        opening = tags.split_at_masks(self._masks, node.start, node.start + 1)
        mask = next((piece for piece in opening if isinstance(piece, Mask)), None)
        if mask and mask.kind in ("off", "code") and node.end <= mask.end:
            self.meet(mask)
            if mask.kind == "off" and node.name != COMMENT:
                self.parts.append(Part("text", node.start, node.end, self.plain_words(node) + " "))
        elif node.name == COMMENT:
            if not block_name(self.text, node.start, node.end):
                tags.record_mask(self.layout, self.text, Mask(node.start, node.end, "comment"))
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
        """Add a node to the skeleton, so that an edit can change only the fields in it."""
        kept = without_fields(self.text, node.start, node.end, self.layout.fields)
        self.layout.skeleton.append(kept)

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
                    is_read |= tags.read_picture_fields(self.out, self.layout, self.text, mask)
                tags.record_picture(self.layout, self.text, mask)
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
        self.show(element, node, Part(kind, node.start, node.end, self.plain_words(node)))

    def show(self, element: Element | None, node: Node, inside: Part) -> None:
        """Add a part that has no prose, within an element if one is given."""
        span = node.start, node.end
        self.parts += [Part(element, *span), inside, Part("close", *span)] if element else [inside]

    def link(self, node: Node) -> None:
        target = node.attributes["href"].strip()
        is_text = all(child.name == TEXT for child in node.children)
        if target.startswith("#") and is_text and self.plain_words(node) in _PERMALINKS:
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
        """Read any other element. A `span` or `font` is only styling, and may be cut."""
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

    def words(self, start: int, end: int) -> None:
        """Read a stretch of text."""
        for piece in tags.split_at_masks(self._masks, start, end):
            if isinstance(piece, Span):
                self._unmasked(*piece)
                continue
            self.meet(piece)
            if piece.kind == "off":
                words = plain(self.text[max(start, piece.start) : min(end, piece.end)])
                self.parts.append(Part("text", start, end, words))

    def meet(self, mask: Mask) -> None:
        """Record a mask, once, though it may cover several nodes."""
        if mask in self._met:
            return
        self._met.add(mask)
        start, end, kind, name = mask
        tags.record_mask(self.layout, self.text, mask)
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
            if (character := html.unescape(entity[0])) != entity[0]:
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
    root = parse_tree(text, front.end)
    reader = _BlockReader(text, root)
    read_front_fields(reader.out, reader.layout, text, front)
    reader.children(root)
    layout = reader.layout
    layout.prose = reader.out.finish()
    layout.links.sort()
    layout.unread += reader.left_unread(root)
    layout.record_unread_alt()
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
        """Name the sidebars and embedded pages that are not read, so a report can list them."""
        texts = (n for node in self._site for n in _seen(node) if n.name == TEXT)
        words = sum(len(self.plain_words(text).split()) for text in texts)
        if words > _MOST_WORDS_IN_A_FOOTER:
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
            self.keep(node)
            lines = re.sub(r"(?i)<br\s*/?>", "\n", self.text[node.inner_start : node.inner_end])
            words = Part("text", node.start, node.end, plain(lines).strip("\r\n"))
            self.show("code_block" if node.name in roles.CODE else "paragraph", node, words)
            self.layout.embeds.append(Span(node.start, node.end))
        else:
            self.element(node)

    def _field_repeated(self, node: Node) -> FieldName | None:
        """Which field the element repeats: a caption the alt text, or pandoc's header the title."""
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
            self.layout.skeleton.append(self.text[node.start : node.inner_start])
        self.parts += [Part(element, *span, value)] if element else []
        self.children(node, bare=element in _KINDS)
        self.parts += [Part("close", *span)] if element else []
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
        return next((name for name in ids if name and name in self.cited), "")
