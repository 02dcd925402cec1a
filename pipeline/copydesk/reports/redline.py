"""A run's changes as a reader should see them: word by word, and without tags.

The edit log alone says where the changes are. A diff only finds, within one change, the words
that stayed.
"""

from collections.abc import Sequence
from itertools import groupby
from typing import Literal, NamedTuple

from copydesk.article import Draft
from copydesk.article.draft import LINE_END
from copydesk.article.edits import (
    OffsetMap,
    Splice,
    apply_splices,
    as_one,
    as_splice,
    diff,
    joined,
    splice,
)
from copydesk.article.reading import readable
from copydesk.core.result import Edit


class Piece(NamedTuple):
    """A stretch of a redline. The kept and inserted pieces add up to the kept version's source.

    The kept and deleted ones add up to the draft, apart from where its lines wrap.
    """

    kind: Literal["kept", "deleted", "inserted"]
    text: str
    edits: tuple[int, ...] = ()
    """The numbers, from 1, of the edits that cover this piece, even if its words were kept."""


class _Change(NamedTuple):
    """A changed span of the latest text: the splice that undoes it, and its edits' numbers."""

    undo: Splice
    edits: tuple[int, ...]


def redline(original: Draft, edits: Sequence[Edit]) -> list[Piece]:
    """The whole article. Where an edit reworks an earlier one, their pieces carry both numbers."""
    text, form = original.text, original.format
    changes: list[_Change] = []
    numbered = sorted(enumerate(edits, 1), key=lambda pair: pair[1].round)
    for _, pairs in groupby(numbered, key=lambda pair: pair[1].round):
        one_round = dict(pairs)
        changes, text = _after_round(text, changes, one_round), splice(text, one_round.values())
    pieces, at = [], 0
    for (start, end, was), numbers in changes:
        pieces.append(Piece("kept", text[at:start]))
        for kind, words, _ in word_diff(was, text[start:end], form.markup):
            pieces.append(
                Piece(kind, _cut_words(original, words) if kind == "deleted" else words, numbers)
            )
        at = end
    return [piece for piece in (*pieces, Piece("kept", text[at:])) if piece.text]


def word_diff(before: str, after: str, markup: str | None = None) -> list[Piece]:
    """One replacement in whole words. A line that only wraps elsewhere has not changed.

    Whatever the pattern `markup` matches is never split.
    """
    wraps = (
        change
        for change in diff(before, after, markup=markup)
        if _is_space(before[change.start : change.end]) and _is_space(change.text)
    )
    before = apply_splices(before, wraps)
    pieces, at = [], 0
    for start, end, new in joined(before, diff(before, after, markup=markup)):
        pieces += [Piece("kept", before[at:start]), Piece("deleted", before[start:end])]
        pieces.append(Piece("inserted", new))
        at = end
    return [piece for piece in (*pieces, Piece("kept", before[at:])) if piece.text]


def _is_space(text: str) -> bool:
    return LINE_END.sub(" ", text) == " "


def _cut_words(original: Draft, source: str) -> str:
    """Deleted source as words, with a blank line wherever it ended a paragraph."""
    words = readable(original, source)
    return words.replace("\n", "\n\n") if original.format.paragraph_breaks("a\nb") else words


def _after_round(text: str, earlier: list[_Change], edits: dict[int, Edit]) -> list[_Change]:
    """Merge one round's `edits` of `text` into the `earlier` changes, with updated offsets."""
    fresh = [_Change(Splice(edit.start, edit.end), (n,)) for n, edit in edits.items()]
    forward, undone = [], []
    for group in _overlapping([*earlier, *fresh]):
        start, end = group[0].undo.start, max(change.undo.end for change in group)
        numbers = tuple(sorted(number for change in group for number in change.edits))
        made = [as_splice(edits[number]) for number in numbers if number in edits]
        older = [change.undo for change in group if change.edits[0] not in edits]
        forward.append(as_one(text, made, start, end))
        undone.append((as_one(text, older, start, end).text, numbers))
    places = zip(OffsetMap(forward).new, undone, strict=True)
    return [_Change(Splice(*span, was), numbers) for span, (was, numbers) in places]


def _overlapping(changes: list[_Change]) -> list[list[_Change]]:
    groups: list[list[_Change]] = []
    reach = 0
    for change in sorted(changes, key=lambda change: change.undo.span):
        if change.undo.start >= reach:
            groups.append([])
        groups[-1].append(change)
        reach = max(reach, change.undo.end)
    return groups
