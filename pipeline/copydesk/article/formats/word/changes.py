"""Turn new wording into the changes that an editor would mark, and say what is in their way."""

from collections.abc import Iterator
from itertools import accumulate

from lxml import etree

from copydesk.article.edits import Splice, diff, joined, tokens, trimmed
from copydesk.article.formats.word.document import Document, Piece
from copydesk.article.formats.word.markup import child, name_of, parent_of, value

STAND_IN = r"\[(?:\^\d+|image \d+|equation|chart|diagram|symbol|embedded object)\]"
"""A pattern for what stands in the plain text for something that has no words."""
_NOT_WORDS = {
    "note": "a footnote's mark", "label": "a footnote's mark", "image": "an image",
    "object": "an equation, a symbol or a chart",
}  # fmt: skip


def marked(document: Document, edit: Splice) -> list[Splice]:
    """One deletion and insertion, less the words that the edit keeps at either end.

    Where that would take in a link, a note or a change of formatting, only the words that differ.
    """
    whole = trimmed(document.text[edit.start : edit.end], edit.text, at=edit.start, markup=STAND_IN)
    if whole.start == whole.end or _is_uniform(document, whole):
        return [whole] if whole.text or whole.start < whole.end else []
    return word_by_word(document, whole)


def word_by_word(document: Document, edit: Splice) -> list[Splice]:
    """The words that differ. Neighbours are one change, where nothing stands between them."""
    text = document.text
    changes = diff(text[edit.start : edit.end], edit.text, at=edit.start, markup=STAND_IN)
    return joined(
        text,
        (word for change in changes for word in _one_for_one(text, change)),
        lambda gap, both: gap in ("", " ") and _is_uniform(document, both),
    )


def _one_for_one(text: str, change: Splice) -> Iterator[Splice]:
    """Split a change that has a new word for each old one, so that each keeps its formatting."""
    old, new = tokens(text[change.start : change.end], STAND_IN), tokens(change.text, STAND_IN)
    if [token == " " for token in old] != [token == " " for token in new]:
        yield change
        return
    for at, was, word in zip(
        accumulate(map(len, old), initial=change.start), old, new, strict=False
    ):
        if word != was:
            yield Splice(at, at + len(was), word)


def _is_uniform(document: Document, change: Splice) -> bool:
    pieces = [p for p in document.pieces_over(change.start, change.end) if p.kind != "comment"]
    return all(p.kind == "words" for p in pieces) and len(set(map(formatting, pieces))) <= 1


def formatting(piece: Piece) -> bytes:
    """The properties of a piece's run, to compare with another's."""
    properties = child(parent_of(piece.node), "rPr")
    return b"" if properties is None else etree.tostring(properties)


def barrier(document: Document, change: Splice) -> str | None:
    """What the change takes in that no tracked change of plain text can alter."""
    for piece in document.pieces_over(change.start, change.end):
        if piece.kind in _NOT_WORDS:
            return _NOT_WORDS[piece.kind]
        if piece.text and (locked := [zone.name for zone in piece.zones if zone.locked]):
            return locked[0]
    touched = document.paragraphs_over(change.start, change.end)
    if not touched or not touched[0].start <= change.start <= change.end <= touched[-1].end:
        return "an empty table cell"
    if control := touched[0].locked_by:
        return control.name
    if "\t" in change.text and touched[0].cell:
        return "the rows or columns of a table"
    return None


def hazard(document: Document, change: Splice) -> str | None:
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


def _emptied(document: Document, cut: Splice, pieces: list[Piece]) -> str | None:
    edges = [p for p in document.pieces_over(cut.start - 1, cut.end + 1) if p.kind == "edge"]
    before = [edge.node for edge in edges if edge.start == cut.start]
    after = [edge.node for edge in edges if edge.start == cut.end]
    for zone in (zone for piece in pieces for zone in piece.zones):
        if zone.first in before and zone.last in after:
            return zone.name
    opened = {value(node, "id") for node in before if name_of(node) == "bookmarkStart"}
    closed = {value(node, "id") for node in after if name_of(node) == "bookmarkEnd"}
    return "a bookmark" if opened & closed else None
