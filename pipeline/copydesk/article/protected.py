"""Prose that is not the author's own wording: speech, block quotes, names, titles and anchors."""

import re
from collections.abc import Iterable, Iterator
from unicodedata import normalize
from urllib.parse import unquote

from copydesk.article.formats.layout import Link
from copydesk.article.mentions import mentions
from copydesk.article.prose import OBJECT, WORD, Block, Prose
from copydesk.article.transcript import turns
from copydesk.core.spans import Spans
from copydesk.english.lists import word_list
from copydesk.english.names import full_names

# This looks behind only after its first character, so that `re` can skip ahead to it.
_MARK = re.compile(r""""|«|»|'(?:(?<!\w')(?=\S)|(?<=\S')(?!\w))""")
_ELISION = re.compile(r"'(?:\d\d|n'|em\b|til\b|tis\b|twas\b|cause\b)", re.IGNORECASE)
_IDENTIFIER = re.compile(r"(?<![\w.~/\\-])" + word_list("names.identifiers").regex)
# Most prose has none of these marks, and this is the quicker search.
_IDENTIFIER_MARK = re.compile(r"\[\[|@|#|--|/|\\|\(\)|=|:\w")
MINOR_WORDS = frozenset(
    "a an and as at but by for from in into is nor of on or the to vs with".split()
)


def find_speech(prose: Prose) -> Spans:
    """Quoted speech with its quote marks, block quotes and transcripts, at prose offsets."""
    spans = [(i.start, i.end) for i in prose.inlines if i.kind == "quotation"]
    for block in prose.blocks:
        spans += [(block.start, block.end)] if block.quoted else _speech_in(prose.text, block)
    return Spans([*spans, *turns(prose)])


def find_verbatim(prose: Prose, speech: Spans) -> Spans:
    """What even the house's own spelling leaves alone: speech, titles and identifiers."""
    marked = (b for b in prose.blocks if _IDENTIFIER_MARK.search(prose.text, b.start, b.end))
    identifiers = (m.span() for b in marked for m in _IDENTIFIER.finditer(prose.text, *b[:2]))
    return Spans([*speech, *identifiers, *mentions(prose), *_titles(prose)])


def find_protected(prose: Prose, verbatim: Spans, links: Iterable[Link]) -> Spans:
    """All that is never edited for style nor charged as the author's tell, at prose offsets."""
    return Spans([*verbatim, *_names(prose), *linked_headings(prose, links)])


def is_a_headline(prose: Prose, block: Block) -> bool:
    """Whether it is a heading in Title Case, whose capitals say nothing about names."""
    return block.kind == "heading" and _in_title_case(prose.text[block.start : block.end])


def _speech_in(text: str, block: Block) -> Iterator[tuple[int, int]]:
    double = single = None
    for mark in _MARK.finditer(text, block.start, block.end):
        at = mark.start()
        before = text[at - 1] if at > block.start else " "
        if mark[0] != "'":
            if double is not None:
                yield double, at + 1
                double = None
            elif not before.isalnum() and before not in ".,!?":  # else inches, or a stray
                double = at
        elif double is None:
            if single is None:
                opens = before in " ([—–" and not _ELISION.match(text, at)
                single = at if opens else None
            elif before != " ":
                yield single, at + 1
                # "the miners' hall" inside the speech: a later mark may be the real end.
                single = single if before == "s" and _closes_later(text, at, block) else None
    # Speech that runs on to the next paragraph has no closing mark.
    if double is not None:
        yield double, block.end
    if single is not None and text[block.end + 1 : block.end + 2] == "'":
        yield single, block.end


def _closes_later(text: str, at: int, block: Block) -> bool:
    mark = _MARK.search(text, at + 1, block.end)
    return mark is not None and mark[0] == "'" and text[mark.start() - 1] in ".,!?"


def _names(prose: Prose) -> Iterator[tuple[int, int]]:
    for block in prose.blocks:
        if not is_a_headline(prose, block):
            yield from full_names(prose.text, block.start, block.end)


def _titles(prose: Prose) -> Iterator[tuple[int, int]]:
    for inline in prose.inlines:
        words = prose.text[inline.start : inline.end]
        if inline.kind in ("emphasis", "link") and " " in words and _in_title_case(words):
            yield inline.start, inline.end


def _in_title_case(text: str) -> bool:
    words = [word for word in WORD.findall(text) if word not in MINOR_WORDS]
    return bool(words) and not any(word.islower() for word in words)


def linked_headings(prose: Prose, links: Iterable[Link]) -> Iterator[tuple[int, int]]:
    """The headings that a link points at, which a change of wording would break."""
    return headings_named(prose, (link.target.partition("#")[2] for link in links))


def headings_named(prose: Prose, fragments: Iterable[str]) -> Iterator[tuple[int, int]]:
    """The headings for which a site generator might make one of these anchors."""
    # Generators differ in how they slug punctuation, so compare only letters and digits.
    anchors = {_slug(unquote(fragment)) for fragment in fragments if fragment} - {""}
    anchors |= {anchor.rstrip("0123456789") for anchor in anchors}  # a repeated heading's `-1`
    for block in prose.body if anchors else ():
        title = prose.text[block.start : block.end]
        # Inline code is part of the slug, but not of the prose. Pandoc drops a leading number.
        pattern = ".*".join(map(_slug, title.split(OBJECT)[:4])) if block.kind == "heading" else ""
        pattern = re.sub(r"\A\d+", r"(?:\g<0>)?", pattern)
        if pattern and any(re.fullmatch(pattern, anchor) for anchor in anchors):
            yield block.start, block.end


def _slug(text: str) -> str:
    return re.sub(r"[\W_]", "", normalize("NFKD", text)).casefold()
