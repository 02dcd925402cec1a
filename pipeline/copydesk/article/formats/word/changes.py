"""Turn new wording, or a whole retyped text, into the changes that an editor would mark."""

from collections import Counter
from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import accumulate, groupby

from lxml import etree

from copydesk.article.edits import Splice, diff, joined, tokens, trimmed
from copydesk.article.formats.word.document import Document, Piece
from copydesk.core.spans import Span

STAND_IN = r"\[(?:\^\d+|image \d+|equation|chart|diagram|symbol|embedded object)\]"
"""A pattern for what stands in the plain text for something that has no words."""
_NOT_WORDS = {
    "note": "a footnote's mark", "label": "a footnote's mark", "image": "an image",
    "object": "an equation, a symbol or a chart",
}  # fmt: skip


def changes_for(document: Document, edit: Splice) -> list[Splice]:
    """Return the tracked changes for an edit: usually one, without the unchanged words at its ends.

    If that would cross a link, a note or a change of formatting, return one per differing word.
    """
    whole = trimmed(document.text[edit.start : edit.end], edit.text, at=edit.start, markup=STAND_IN)
    if whole.start == whole.end or _is_uniform(document, whole):
        return [whole] if whole.text or whole.start < whole.end else []
    return word_by_word(document, whole)


def word_by_word(document: Document, edit: Splice) -> list[Splice]:
    """A change for each word that differs. Neighbours with the same formatting are merged."""
    text = document.text
    linked = groupby(document.pieces_over(*edit.span), lambda piece: piece.link)
    links = [list(pieces) for link, pieces in linked if link]
    keep = (Span(pieces[0].start, pieces[-1].end) for pieces in links)
    changes = diff(text[slice(*edit.span)], edit.text, at=edit.start, markup=STAND_IN, keep=keep)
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
    properties = piece.node.parent.child("rPr")
    return etree.tostring(properties) if properties else b""


def barrier(document: Document, change: Splice) -> str | None:
    """What stops a change from being tracked, such as "an image", or None."""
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
    """Why only a person should make the change, such as "takes in a line break", or None."""
    if found := barrier(document, change):
        return f"changes {found}"
    pieces = document.pieces_over(change.start, change.end)
    for piece in pieces:
        if piece.kind == "edge":
            return f"crosses the edge of {piece.detail}"
        if piece.kind == "break":
            return "takes in a line break"
    if len({bool(piece.look.script) for piece in pieces if piece.text}) > 1:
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
    opened = {node.value("id") for node in before if node.name == "bookmarkStart"}
    closed = {node.value("id") for node in after if node.name == "bookmarkEnd"}
    return "a bookmark" if opened & closed else None


_SAME_WORDS = 0.8
"""Above this similarity, old and new lines count as the same text, split or joined differently."""
_MOST_PAIRS = 10_000


def filled_lines(text: str) -> list[str]:
    """The lines that are not blank. A Word document needs none between its paragraphs."""
    return [line for line in text.split("\n") if line.strip()]


def changes_to(document: Document, text: str) -> list[Splice]:
    """The changes that make the document read as `text`, moving as few words as possible."""
    lines = document.text.split("\n")
    starts = accumulate((len(line) + 1 for line in lines), initial=0)
    placed = [(at, line) for at, line in zip(starts, lines, strict=False) if line.strip()]
    old, new = [line for _, line in placed], filled_lines(text)
    changes = []
    for start, end, typed in _groups(old, new):
        words = "\n".join(typed)
        if start == end:
            changes.append(_addition(document, placed, start, words))
            continue
        first, last = placed[start][0], placed[end - 1][0] + len(old[end - 1])
        if typed:
            changes += word_by_word(document, Splice(first, last, words))
        elif end < len(placed):
            changes.append(Splice(first, placed[end][0], ""))
        else:
            changes.append(Splice(first, last, ""))
    return changes


def _groups(old: list[str], new: list[str]) -> Iterator[tuple[int, int, list[str]]]:
    """Yield (start, end, new lines) for each range of old lines that changed."""
    for operation, start, end, new_start, new_end in SequenceMatcher(None, old, new).get_opcodes():
        if operation != "equal":
            yield from _paired(old, start, end, new[new_start:new_end])


def _paired(
    old: list[str], start: int, end: int, typed: list[str]
) -> Iterator[tuple[int, int, list[str]]]:
    """Match each line with the one most like it, so that a heading stays a heading."""
    gone = old[start:end]
    if len(gone) == len(typed) and len(gone) ** 2 > _MOST_PAIRS:
        yield from ((at, at + 1, [line]) for at, line in enumerate(typed, start))
    elif not gone or not typed or len(gone) * len(typed) > _MOST_PAIRS or _is_resplit(gone, typed):
        yield from [(start, end, typed)] if gone or typed else ()
    else:
        pairs = ((a, b) for a in range(len(gone)) for b in range(len(typed)))
        a, b = max(pairs, key=lambda pair: _likeness(gone[pair[0]], typed[pair[1]]))
        yield from _paired(old, start, start + a, typed[:b])
        yield start + a, start + a + 1, [typed[b]]
        yield from _paired(old, start + a + 1, end, typed[b + 1 :])


def _is_resplit(gone: list[str], typed: list[str]) -> bool:
    if len(gone) == len(typed):
        return False
    whole = _likeness(" ".join(gone), " ".join(typed))
    return whole > max(_SAME_WORDS, *(_likeness(a, b) for a in gone for b in typed))


def _likeness(first: str, second: str) -> float:
    a, b = Counter(first.casefold().split()), Counter(second.casefold().split())
    return 2 * (a & b).total() / (a + b).total()


def _addition(document: Document, placed: list[tuple[int, str]], at: int, words: str) -> Splice:
    """Insert new paragraphs beside the neighbour most like body text, whose style they take."""
    places = [Splice(start + len(line), 0, f"\n{words}") for start, line in placed[:at][-1:]]
    places += [Splice(start, 0, f"{words}\n") for start, _ in placed[at : at + 1]]

    def oddness(place: Splice) -> tuple[bool, ...]:
        paragraph = document.paragraphs_over(place.start, place.start)[0]
        kind, opens_note = paragraph.role.kind, paragraph.note and place.start == paragraph.start
        is_closed = bool(opens_note or paragraph.locked_by)
        return is_closed, bool(paragraph.cell), kind == "heading", kind != "paragraph"

    best = min(places, key=oddness)
    return best._replace(end=best.start)
