"""Put new words among HTML's tags, and touch no byte that the words themselves do not need."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator, Sequence
from difflib import SequenceMatcher
from itertools import accumulate
from typing import NamedTuple

from copydesk.article.edits import shared_ends
from copydesk.article.formats.base import Spliced
from copydesk.article.formats.html import roles
from copydesk.article.formats.html.characters import plain
from copydesk.article.formats.html.tree import COMMENT, STRAY, TEXT, Node
from copydesk.article.formats.wraps import keep_wraps
from copydesk.article.prose import OBJECT, WORD, Prose
from copydesk.core.spans import Span, Spans

_INLINE = r"(?i:a|b|em|font|i|ins|mark|small|span|strong|u)"
OPENING = rf"<{_INLINE}(?:\s[^<>]*)?>"
CLOSING = rf"</{_INLINE}>"
WRAP = re.compile(r"[ \t]*(?:\r\n?|\n)[ \t]*")

_TOKEN = re.compile(rf"\d+(?:[.,:]\d+)+|{WORD.pattern}|.", re.DOTALL)
_CLOSINGS = re.compile(rf"(?:{CLOSING})*")
_LOOSE_SPACE = re.compile(rf"( )((?:{CLOSING})+)|((?:{OPENING})+)( )")
_REST_OF_LINE = re.compile(r"(?:[ \t]*+(?>\r\n?|\n))+|[ \t]*\Z")
_STAY = frozenset({"article", "body", "html", "main", "td", "th", "tr"})


class _Change(NamedTuple):
    start: int
    end: int
    text: str = ""


def splice(
    text: str, root: Node, prose: Prose, words: Span, wording: str, escape: Callable[[str], str]
) -> Spliced:
    """See `Tagged.splice`."""
    changes = []
    for start, end, added in _differences(prose.written, words, wording):
        removed = list(_sources(text, prose, start, end))
        first, *rest = removed or [_place_between(text, prose, start)]
        was = text[first.start : first.end]
        changes += [_Change(*first, keep_wraps(WRAP, was, escape(added)))]
        changes += [_Change(*stretch) for stretch in rest]
    loses = any("<" in text[change.start : change.end] for change in changes)
    emptied = _Emptied(text, changes)
    changes += list(emptied.within(root))
    quoted = prose.to_source(*words)
    start = min([quoted.start, *(change.start for change in changes)])
    end = max([quoted.end, *(change.end for change in changes)])
    pieces, at = [], start
    for change in sorted(changes, key=lambda c: (c.start, c.start < c.end, -c.end)):
        pieces += [text[at : change.start], change.text]
        at = max(at, change.end)
    tidied = _with_spaces_outside(text, _Change(start, end, "".join([*pieces, text[at:end]])))
    return Spliced(*tidied, loses_markup=loses or emptied.loses_markup)


def _differences(written: str, words: Span, wording: str) -> Iterator[_Change]:
    """What must change, at prose offsets. A word that stays keeps its entities and its tags."""
    old, new = _TOKEN.findall(written, *words), _TOKEN.findall(wording)
    places = list(accumulate(map(len, old), initial=words.start))
    was, now = (list(map(_compared, tokens)) for tokens in (old, new))
    head, tail = shared_ends(was, now)
    matcher = SequenceMatcher(None, was[head : len(was) - tail], now[head : len(now) - tail], False)
    # Matching on a space alone would deal the new words out among the old links at random.
    inner = [
        (head + a, head + b, size)
        for a, b, size in matcher.get_matching_blocks()
        if re.search(rf"[\w{OBJECT}]", "".join(old[head + a : head + a + size]))
    ]
    i = j = 0
    for a, b, size in [(0, 0, head), *inner, (len(old) - tail, len(new) - tail, tail)]:
        if (i, j) != (a, b):
            yield _Change(places[i], places[a], "".join(new[j:b]))
        for at, token in enumerate(new[b : b + size], a):
            if token != old[at]:
                yield _Change(places[at], places[at + 1], token)
        i, j = a + size, b + size


def _compared(token: str) -> str:
    """A word is the same word with a capital, and "an" is "a"."""
    return "a" if token in ("an", "An") else token.casefold()


def _sources(text: str, prose: Prose, start: int, end: int) -> Iterator[Span]:
    """The source of a stretch of prose, less the tags, shortcodes and pictures within it."""
    held: Span | None = None
    pieces = range(bisect_right(prose.ends, start), bisect_left(prose.starts, end))
    for piece in pieces if start < end else ():
        source = prose.to_source(max(start, prose.starts[piece]), min(end, prose.ends[piece]))
        if prose.text[prose.starts[piece]] == OBJECT and not plain(text[slice(*source)]).strip():
            continue
        if held and re.search(r"[<\[{]", text[held.end : source.start]):
            yield held
            held = None
        held = Span(held.start if held else source.start, source.end)
    if held:
        yield held


def _place_between(text: str, prose: Prose, at: int) -> Span:
    """Where words go that replace none: outside any link or emphasis that ends there."""
    if prose.text[at - 1 : at] in ("", "\n"):
        place = prose.to_source(at, at + 1).start
    else:
        closings = _CLOSINGS.match(text, prose.to_source(at - 1, at).end)
        assert closings
        place = closings.end()
    return Span(place, place)


def _with_spaces_outside(text: str, change: _Change) -> _Change:
    """Move a space that the change leaves just inside a link or emphasis to its other side."""
    start, end, new = change
    lead = " " * (text[start - 1 : start] == " " and new.startswith("</"))
    tail = " " * (text[end : end + 1] == " " and new.endswith(">"))
    start, end, new = start - len(lead), end + len(tail), lead + new + tail
    if len(_LOOSE_SPACE.findall(new)) <= len(_LOOSE_SPACE.findall(text, start, end)):
        return change
    return _Change(start, end, _LOOSE_SPACE.sub(r"\2\1\4\3", new))


class _Emptied:
    """Finds the elements that some changes leave with nothing in them."""

    def __init__(self, text: str, changes: Sequence[_Change]) -> None:
        self.text = text
        self.removed = Spans(change[:2] for change in changes)
        self.filled = [change.start for change in changes if change.text.strip()]
        self.reach = (
            min((c.start for c in changes), default=0),
            max((c.end for c in changes), default=0),
        )
        self.loses_markup = False

    def within(self, parent: Node) -> Iterator[_Change]:
        """The cuts that take them out. A table keeps its cells."""
        nodes = parent.children
        first = bisect_right(nodes, self.reach[0], key=lambda node: node.end)
        for at in range(first, bisect_left(nodes, self.reach[1], key=lambda node: node.start)):
            node = nodes[at]
            if not self.removed.overlaps(node.start, node.end):
                continue
            if node.name == TEXT:
                yield from self._bare_paragraphs(node)
            elif not self._is_empty(node):
                yield from self.within(node)
            else:
                self.loses_markup |= any(map(_is_markup, (node, *node.descendants())))
                yield from self._block(nodes, at) if node.is_block else _tags_of(node)

    def _is_empty(self, node: Node) -> bool:
        if any(node.start <= at < node.end for at in self.filled):
            return False
        if self.removed.covers(node.start, node.end) or roles.block_comment(self.text, node):
            return True
        if node.name == TEXT:
            edges = [at for cut in self.removed.overlapping(node.start, node.end) for at in cut]
            edges = [node.start, *edges, node.end]
            left = (self.text[a:b] for a, b in zip(edges[::2], edges[1::2], strict=True))
            return not plain("".join(left)).strip()
        if not node.children:
            return node.name in ("br", "b", "em", "i", "span", "strong") and not node.attributes
        if not node.is_block and node.inner_end == node.end:  # its end tag may stand further on
            return False
        return node.name not in _STAY and all(map(self._is_empty, node.children))

    def _block(self, siblings: Sequence[Node], at: int) -> Iterator[_Change]:
        """The element, and the pair of WordPress comments that would be left an invalid block."""
        before, after = self._beside(siblings, at, -1), self._beside(siblings, at, 1)
        opens, closes = (node and roles.block_comment(self.text, node) for node in (before, after))
        if before and after and opens and closes == f"/{opens}":
            yield self._with_its_lines(before.start, after.end)
        elif before and not before.is_block and before.name not in (COMMENT, STRAY):
            # Words with no tags may stand on both sides, and only a blank line keeps them apart.
            parted = self.text.endswith(("\n\n", "\n\r\n"), 0, siblings[at].start)
            span = siblings[at].start, siblings[at].end
            yield self._with_its_lines(*span) if parted else _Change(*span)
        else:
            yield self._with_its_lines(siblings[at].start, siblings[at].end)

    def _beside(self, siblings: Sequence[Node], at: int, step: int) -> Node | None:
        near = (siblings[n] for n in (at + step, at + 2 * step) if 0 <= n < len(siblings))
        return next((node for node in near if not roles.is_blank(self.text, node)), None)

    def _bare_paragraphs(self, node: Node) -> Iterator[_Change]:
        for start, end in self.removed.overlapping(node.start, node.end):
            lead = self.text[max(0, start - 3) : start]
            if start not in self.filled and (not lead or lead.endswith(("\n\n", "\n\r\n"))):
                yield self._with_its_lines(start, end)

    def _with_its_lines(self, start: int, end: int) -> _Change:
        lead = self.text[max(0, start - 200) : start]
        indent = len(lead) - len(lead.rstrip(" \t"))
        rest = _REST_OF_LINE.match(self.text, end)
        if rest and lead.rstrip(" \t")[-1:] in "\r\n":
            return _Change(start - indent, rest.end())
        return _Change(start, end)


def _is_markup(node: Node) -> bool:
    return "href" in node.attributes or bool(node.children and roles.stress_of(node))


def _tags_of(node: Node) -> Iterator[_Change]:
    """An inline element goes without the white space in it, which may part two words."""
    for element in (node, *node.descendants()):
        if element.children:
            yield _Change(element.start, element.inner_start)
            yield _Change(element.inner_end, element.end)
