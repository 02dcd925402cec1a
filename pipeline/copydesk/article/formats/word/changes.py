"""Turn new wording into the changes that an editor would mark, and say what is in their way."""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import accumulate
from typing import NamedTuple

from lxml import etree

from copydesk.article.formats.word.document import Document, Piece
from copydesk.article.formats.word.markup import child, name_of, parent_of, value

STAND_IN = r"\[(?:\^\d+|image \d+|equation|chart|diagram|symbol|embedded object)\]"
"""A pattern for what stands in the plain text for something that has no words."""
TOKEN = re.compile(rf"{STAND_IN}|\w+(?:['’]\w+|(?<=\d)[.,]\d+)*|.", re.DOTALL)
_MANY_TOKENS = 2000
"""Beyond this many, an exact comparison would be slow."""
_NOT_WORDS = {
    "note": "a footnote's mark", "label": "a footnote's mark", "image": "an image",
    "object": "an equation, a symbol or a chart",
}  # fmt: skip


class Change(NamedTuple):
    """New text for a stretch of the plain text."""

    start: int
    end: int
    text: str


def marked(document: Document, edit: Change) -> list[Change]:
    """One deletion and insertion, less the words that the edit keeps at either end.

    Where that would take in a link, a note or a change of formatting, only the words that differ.
    """
    old, new = TOKEN.findall(document.text, edit.start, edit.end), TOKEN.findall(edit.text)
    head = _shared(old, new)
    tail = _shared(old[head:][::-1], new[head:][::-1])
    start, end = edit.start + sum(map(len, old[:head])), edit.end
    end -= sum(map(len, old[len(old) - tail :]))
    whole = Change(start, end, "".join(new[head : len(new) - tail]))
    if whole.start == whole.end or _is_uniform(document, whole):
        return [whole] if whole.text or whole.start < whole.end else []
    return word_by_word(document, whole)


def word_by_word(document: Document, edit: Change) -> list[Change]:
    """The words that differ. Neighbours are one change, where nothing stands between them."""
    changes: list[Change] = []
    for change in _differences(document.text, edit):
        if changes and (gap := document.text[changes[-1].end : change.start]) in ("", " "):
            both = Change(changes[-1].start, change.end, changes[-1].text + gap + change.text)
            if _is_uniform(document, both):
                changes[-1] = both
                continue
        changes.append(change)
    return changes


def _differences(text: str, edit: Change) -> Iterator[Change]:
    old, new = TOKEN.findall(text, edit.start, edit.end), TOKEN.findall(edit.text)
    at = list(accumulate(map(len, old), initial=edit.start))
    # A word that only gains a capital stays where it is, which may be inside a link.
    was, now = ([token.casefold() for token in tokens] for tokens in (old, new))
    matcher = SequenceMatcher(None, was, now, autojunk=len(now) > _MANY_TOKENS)
    for _, start, end, new_start, new_end in matcher.get_opcodes():
        words = new[new_start:new_end]
        if [token == " " for token in old[start:end]] != [token == " " for token in words]:
            yield Change(at[start], at[end], "".join(words))
            continue
        for index, word in enumerate(words, start):  # they answer each other, one for one
            if word != old[index]:
                yield Change(at[index], at[index + 1], word)


def _shared(old: list[str], new: list[str]) -> int:
    differing = (at for at, (a, b) in enumerate(zip(old, new, strict=False)) if a != b)
    return next(differing, min(len(old), len(new)))


def _is_uniform(document: Document, change: Change) -> bool:
    pieces = [p for p in document.pieces_over(change.start, change.end) if p.kind != "comment"]
    return all(p.kind == "words" for p in pieces) and len(set(map(formatting, pieces))) <= 1


def formatting(piece: Piece) -> bytes:
    """The properties of a piece's run, to compare with another's."""
    properties = child(parent_of(piece.node), "rPr")
    return b"" if properties is None else etree.tostring(properties)


def barrier(document: Document, change: Change) -> str | None:
    """What the change takes in that no tracked change of plain text can alter."""
    for piece in document.pieces_over(change.start, change.end):
        if piece.kind in _NOT_WORDS:
            return _NOT_WORDS[piece.kind]
        if piece.text and (locked := [zone.name for zone in piece.zones if zone.locked]):
            return locked[0]
    touched = document.paragraphs_over(change.start, change.end)
    if not touched or not touched[0].start <= change.start <= change.end <= touched[-1].end:
        return "an empty table cell"
    if "\t" in change.text and touched[0].cell:
        return "the rows or columns of a table"
    return None


def hazard(document: Document, change: Change) -> str | None:
    """Why only a person should make the change, if so. It completes "It ..."."""
    if found := barrier(document, change):
        return f"changes {found}"
    pieces = document.pieces_over(change.start, change.end)
    for piece in pieces:
        if piece.kind == "edge":
            return f"crosses the edge of {piece.detail}"
        if piece.kind == "break":
            return "takes in a line break"
    if len({piece.look.raised for piece in pieces if piece.text}) > 1:
        return "takes in a superscript or a subscript"
    if not change.text and (emptied := _emptied(document, change, pieces)):
        return f"leaves {emptied} with no words"
    return None


def _emptied(document: Document, cut: Change, pieces: list[Piece]) -> str | None:
    edges = [p for p in document.pieces_over(cut.start - 1, cut.end + 1) if p.kind == "edge"]
    before = [edge.node for edge in edges if edge.start == cut.start]
    after = [edge.node for edge in edges if edge.start == cut.end]
    for zone in (zone for piece in pieces for zone in piece.zones):
        if zone.first in before and zone.last in after:
            return zone.name
    opened = {value(node, "id") for node in before if name_of(node) == "bookmarkStart"}
    closed = {value(node, "id") for node in after if name_of(node) == "bookmarkEnd"}
    return "a bookmark" if opened & closed else None
