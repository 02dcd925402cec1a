"""Put new words among HTML's tags, and touch no byte that the words themselves do not need."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence

from copydesk.article.edits import WRAP, Splice, apply_splices, diff, keep_wraps
from copydesk.article.formats.front_matter import read_front_matter
from copydesk.article.formats.html import roles
from copydesk.article.formats.html.tree import COMMENT, MARKUP, STRAY, TEXT, Node, parse_tree, plain
from copydesk.article.formats.html.wordpress import block_name
from copydesk.article.prose import OBJECT, Prose
from copydesk.article.source import Encoding, html_escaped
from copydesk.core.spans import Span, Spans, touching

_INLINE = r"(?i:a|b|em|font|i|ins|mark|small|span|strong|u)"
OPENING = rf"<{_INLINE}(?:\s[^<>]*)?>"
CLOSING = rf"</{_INLINE}>"

_CLOSINGS = re.compile(rf"(?:{CLOSING})*")
_LINK_OPENS = re.compile(rf"<a\s[^<>]*>(?:{OPENING})*\Z")
_LOOSE_SPACE = re.compile(rf"( )((?:{CLOSING})+)|((?:{OPENING})+)( )")
_REST_OF_LINE = re.compile(r"(?:[ \t]*+(?>\r\n?|\n))+|[ \t]*\Z")
_TEXT_BLOCKS = frozenset(
    "button freeform group heading html list list-item paragraph quote".split()
)
"""The WordPress blocks that are nothing without their words. Any other keeps all its elements."""
_STAY = frozenset({"article", "body", "html", "main", "td", "th", "tr"})


def splice_html(text: str, encoding: Encoding, prose: Prose, edit: Splice) -> tuple[Splice, bool]:
    """A change to the prose as a change to the source, leaving no element empty or unclosed.

    The flag says whether a link, emphasis, code or a line break is lost with the old words.
    """
    changes, old = [], prose.written[edit.start : edit.end]
    inlines = sorted(prose.inlines_opening(*edit.span), key=lambda inline: inline.kind != "link")
    keep = (Span(inline.start, inline.end) for inline in inlines)
    for start, end, added in diff(old, edit.text, at=edit.start, keep=keep):
        removed = list(_sources(text, prose, start, end))
        first, *rest = removed or [_place_between(text, prose, start)]
        was = text[first.start : first.end]
        changes += [Splice(*first, keep_wraps(WRAP, was, html_escaped(added, text, encoding)))]
        changes += [Splice(*stretch) for stretch in rest]
    loses = any("<" in text[change.start : change.end] for change in changes)
    emptied = _Emptied(text, changes)
    root = parse_tree(text, read_front_matter(text).end)
    changes = [*_with_moved_links(text, root, changes, emptied), *emptied.within(root)]
    quoted = prose.to_source(*edit.span)
    start = min([quoted.start, *(change.start for change in changes)])
    end = max([quoted.end, *(change.end for change in changes)])
    pieces, at = [], start
    for change in sorted(changes, key=lambda c: (c.start, c.start < c.end, -c.end)):
        pieces += [text[at : change.start], change.text]
        at = max(at, change.end)
    tidied = _with_spaces_outside(text, Splice(start, end, "".join([*pieces, text[at:end]])))
    return tidied, loses or emptied.loses_markup


def _with_moved_links(
    text: str, root: Node, changes: list[Splice], emptied: "_Emptied"
) -> list[Splice]:
    """Restore each link that the changes would delete, if its words appear once in the new text.

    This keeps both links when an edit swaps two of them.
    """
    links = list(_links_over(root, emptied.reach))
    free = [c for c in changes if not any(link.start < c.start < link.end for link in links)]
    moved: dict[Splice, list[Splice]] = {change: [] for change in changes}
    for link in filter(emptied.is_empty, links):
        words = " ".join(MARKUP.sub("", text[link.inner_start : link.inner_end]).split())
        pattern = re.compile(rf"(?<![\w&-]){re.escape(words)}(?![\w-])")
        found = [(c, Span(*match.span())) for c in free for match in pattern.finditer(c.text)]
        if words and len(found) == 1:
            change, place = found[0]
            if not any(place.overlaps(other.span) for other in moved[change]):
                moved[change].append(Splice(*place, text[link.start : link.end]))
    return [change._replace(text=apply_splices(change.text, moved[change])) for change in changes]


def _links_over(parent: Node, span: Span) -> Iterator[Node]:
    for node in touching(parent.children, *span):
        if node.name == "a" and node.children:
            yield node
        yield from _links_over(node, span)


def _sources(text: str, prose: Prose, start: int, end: int) -> Iterator[Span]:
    """Yield the source spans of a range of prose, skipping tags, shortcodes and pictures."""
    held: Span | None = None
    at = bisect_right(prose.pieces, start, key=lambda piece: piece[1])
    for first, last in prose.pieces[at : bisect_left(prose.pieces, (end,))] if start < end else ():
        source = prose.to_source(max(start, first), min(end, last))
        if prose.text[first] == OBJECT and not plain(text[slice(*source)]).strip():
            continue
        if held and re.search(r"[<\[{]", text[held.end : source.start]):
            yield held
            held = None
        held = Span(held.start if held else source.start, source.end)
    if held:
        yield held


def _place_between(text: str, prose: Prose, at: int) -> Span:
    """Where to insert words: outside a link that starts or ends at this prose offset."""
    if prose.text[at - 1 : at] in ("", "\n"):
        place = prose.to_source(at, at + 1).start
        link = _LINK_OPENS.search(text, text.rfind("<a ", 0, place), place)
        place = link.start() if link else place
    else:
        closings = _CLOSINGS.match(text, prose.to_source(at - 1, at).end)
        assert closings
        place = closings.end()
    return Span(place, place)


def _with_spaces_outside(text: str, change: Splice) -> Splice:
    """Move a space that the change leaves just inside a link or emphasis to its other side."""
    start, end, new = change
    lead = " " * (text[start - 1 : start] == " " and new.startswith("</"))
    tail = " " * (text[end : end + 1] == " " and new.endswith(">"))
    start, end, new = start - len(lead), end + len(tail), lead + new + tail
    if len(_LOOSE_SPACE.findall(new)) <= len(_LOOSE_SPACE.findall(text, start, end)):
        return change
    return Splice(start, end, _LOOSE_SPACE.sub(r"\2\1\4\3", new))


class _Emptied:
    """Finds the elements that some changes leave with nothing in them."""

    def __init__(self, text: str, changes: Sequence[Splice]) -> None:
        self.text = text
        self.removed = Spans(change[:2] for change in changes)
        self.filled = [change.start for change in changes if change.text.strip()]
        start = min((change.start for change in changes), default=0)
        self.reach = Span(start, max((change.end for change in changes), default=0))
        """Only the nodes here are looked at, so that an edit costs no more in a long page."""
        self.loses_markup = False

    def within(self, parent: Node, *, in_block: bool = False) -> Iterator[Splice]:
        """The cuts that remove emptied elements. Table cells and a block's own wrappers stay."""
        nodes = parent.children
        first = bisect_right(nodes, self.reach.start, key=lambda node: node.end)
        for at, node in enumerate(touching(nodes, *self.reach), first):
            if not self.removed.overlaps(node.start, node.end):
                continue
            name, span = self._wordpress_block(nodes, at)
            if node.name == TEXT:
                yield from self._bare_paragraphs(node)
            elif not self.is_empty(node) or (name and name not in _TEXT_BLOCKS):
                keeps_wrappers = name not in _TEXT_BLOCKS if name else in_block
                yield from self.within(node, in_block=keeps_wrappers)
            elif in_block and not name and not _may_leave_a_block(node, parent):
                yield from self.within(node, in_block=True)
                if node.name == "summary":  # what WordPress itself saves for an empty one
                    self.loses_markup = True
                    yield Splice(node.inner_start, node.inner_start, "Details")
            else:
                self.loses_markup |= any(map(_is_markup, (node, *node.descendants())))
                if name:
                    yield self._with_its_lines(*span)
                elif node.is_block or (parent.name, node.name) == ("blockquote", "cite"):
                    yield self._block(nodes, at)
                else:
                    yield from _cut_tags(node)

    def _wordpress_block(self, siblings: Sequence[Node], at: int) -> tuple[str, Span]:
        """Return the name and span of the WordPress block around `siblings[at]`, or "" if none."""
        before, after = self._beside(siblings, at, -1), self._beside(siblings, at, 1)
        opens, closes = (n and block_name(self.text, n.start, n.end) for n in (before, after))
        if before and after and opens and closes == f"/{opens}":
            return opens, Span(before.start, after.end)
        return "", Span(0, 0)

    def is_empty(self, node: Node) -> bool:
        if any(node.start <= at < node.end for at in self.filled):
            return False
        if self.removed.covers(node.start, node.end):
            return True
        if node.name == COMMENT:
            return (block_name(self.text, node.start, node.end) or "").lstrip("/") in _TEXT_BLOCKS
        if node.name == TEXT:
            edges = [at for cut in self.removed.overlapping(node.start, node.end) for at in cut]
            edges = [node.start, *edges, node.end]
            left = (self.text[a:b] for a, b in zip(edges[::2], edges[1::2], strict=True))
            return not plain("".join(left)).strip()
        if not node.children:
            return node.name in ("br", "b", "em", "i", "span", "strong") and not node.attributes
        if not node.is_block and node.inner_end == node.end:  # its end tag may stand further on
            return False
        return node.name not in _STAY and all(map(self.is_empty, node.children))

    def _block(self, siblings: Sequence[Node], at: int) -> Splice:
        """The cut that removes a block element, with the lines that it stood on."""
        before, span = self._beside(siblings, at, -1), (siblings[at].start, siblings[at].end)
        follows_words = before and not before.is_block and before.name not in (COMMENT, STRAY)
        # Words with no tags may stand on both sides, and only a blank line keeps them apart.
        if follows_words and not self.text.endswith(("\n\n", "\n\r\n"), 0, span[0]):
            return Splice(*span)
        return self._with_its_lines(*span)

    def _beside(self, siblings: Sequence[Node], at: int, step: int) -> Node | None:
        near = (siblings[n] for n in (at + step, at + 2 * step) if 0 <= n < len(siblings))
        return next((node for node in near if not roles.is_blank(self.text, node)), None)

    def _bare_paragraphs(self, node: Node) -> Iterator[Splice]:
        for start, end in self.removed.overlapping(node.start, node.end):
            lead = self.text[max(0, start - 3) : start]
            if start not in self.filled and (not lead or lead.endswith(("\n\n", "\n\r\n"))):
                yield self._with_its_lines(start, end)

    def _with_its_lines(self, start: int, end: int) -> Splice:
        lead = self.text[max(0, start - 200) : start]
        indent = len(lead) - len(lead.rstrip(" \t"))
        rest = _REST_OF_LINE.match(self.text, end)
        if rest and lead.rstrip(" \t")[-1:] in "\r\n":
            return Splice(start - indent, rest.end())
        return Splice(start, end)


def _may_leave_a_block(node: Node, parent: Node) -> bool:
    """Whether this element, once empty, can be removed without invalidating its WordPress block."""
    is_formatting = not node.is_block and not node.classes
    is_one_of_many = sum(sibling.name == node.name for sibling in parent.children) > 1
    return (
        is_formatting
        or node.name == "figcaption"
        or "wp-block-cover-text" in node.classes  # a Cover from before it held other blocks
        or (node.name in ("li", "p") and is_one_of_many and not node.classes)
    )


def _is_markup(node: Node) -> bool:
    return "href" in node.attributes or bool(node.children and roles.emphasis_kind(node))


def _cut_tags(node: Node) -> Iterator[Splice]:
    """Cut only an inline element's tags, since the white space in it may separate two words."""
    for element in (node, *node.descendants()):
        if element.children:
            yield Splice(element.start, element.inner_start)
            yield Splice(element.inner_end, element.end)
