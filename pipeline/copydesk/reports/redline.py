"""The draft and the kept version as one text, word by word, for any report to draw.

The edit log alone says where the changes are. A diff only finds, within one change, the words
that stayed.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, islice
from typing import Literal, NamedTuple

from diff_match_patch import diff_match_patch

from copydesk.article import WORD
from copydesk.article.edits import splice
from copydesk.core.result import Edit

Kind = Literal["kept", "deleted", "inserted"]

# A figure such as 2.4 or 1,200 is one word: half of it struck out would be misread.
_TOKEN = re.compile(rf"\d+(?:[.,:]\d+)+|{WORD.pattern}|\s+|.")
_WRAPS = ("\n", "\r\n", "\r")


class Piece(NamedTuple):
    """Source text. All but the deleted pieces spell the result.

    All but the inserted ones spell the draft, though its lines may wrap as the result's do.
    """

    kind: Kind
    text: str
    edits: tuple[int, ...] = ()
    """The edits whose stretch this lies in, numbered from 1. Kept words may have some too."""


class _Change(NamedTuple):
    """A stretch of the newest text, what the draft had there, and the edits between the two."""

    start: int
    end: int
    was: str
    edits: tuple[int, ...]


def redline(original: str, edits: Sequence[Edit], markup: str | None = None) -> list[Piece]:
    """The whole article. Where an edit reworks an earlier one, their pieces carry both numbers."""
    text = original
    changes: list[_Change] = []
    numbered = sorted(enumerate(edits, 1), key=lambda pair: pair[1].round)
    for _, pairs in groupby(numbered, key=lambda pair: pair[1].round):
        of_one_round = dict(pairs)
        changes = list(_after_round(text, changes, of_one_round))
        text = splice(text, of_one_round.values())
    pieces, at = [], 0
    for start, end, was, numbers in changes:
        pieces.append(Piece("kept", text[at:start]))
        changed = word_diff(was, text[start:end], markup)
        pieces += [piece._replace(edits=numbers) for piece in changed]
        at = end
    return [piece for piece in (*pieces, Piece("kept", text[at:])) if piece.text]


def word_diff(
    before: str, after: str, markup: str | None = None, *, exact: bool = False
) -> list[Piece]:
    """One replacement in whole words, each deletion ahead of the insertion that takes its place.

    Whatever the pattern `markup` matches is never split. A line that only wraps elsewhere has
    not changed, unless the diff must be `exact`.
    """
    tokens = re.compile(f"{markup}|{_TOKEN.pattern}") if markup else _TOKEN
    letters: dict[str, str] = {}

    def letter(token: str) -> str:
        is_a_space = token in _WRAPS and not exact
        return letters.setdefault(" " if is_a_space else token, chr(len(letters)))

    old, new = tokens.findall(before), tokens.findall(after)
    diff = diff_match_patch().diff_main("".join(map(letter, old)), "".join(map(letter, new)), False)
    was, now = iter(old), iter(new)
    pieces, deleted, inserted = [], "", ""
    for index, (operation, spelled) in enumerate(diff):
        gone = "".join(islice(was, len(spelled))) if operation <= 0 else ""
        text = "".join(islice(now, len(spelled))) if operation >= 0 else ""
        # A space or a little word shared by chance would chop one rewrite into many.
        divides = len(text.strip()) > 3 or (exact and "\n" in text)
        if not operation and (divides or index in (0, len(diff) - 1)):
            pieces += [Piece("deleted", deleted), Piece("inserted", inserted), Piece("kept", text)]
            deleted = inserted = ""
        else:
            deleted, inserted = deleted + gone, inserted + text
    pieces += [Piece("deleted", deleted), Piece("inserted", inserted)]
    return [piece for piece in pieces if piece.text]


def _after_round(text: str, earlier: list[_Change], edits: dict[int, Edit]) -> Iterator[_Change]:
    """Every change so far, at its place in the text that this round's edits make."""
    fresh = [_Change(edit.start, edit.end, edit.before, (n,)) for n, edit in edits.items()]
    shift = 0
    for group in _overlapping([*earlier, *fresh]):
        start, end = group[0].start, max(change.end for change in group)
        was, at, growth = "", start, 0
        for change in group:
            if edit := edits.get(change.edits[0]):
                growth += len(edit.after) - len(edit.before)
            else:
                was, at = was + text[at : change.start] + change.was, change.end
        numbers = tuple(sorted(number for change in group for number in change.edits))
        yield _Change(start + shift, end + shift + growth, was + text[at:end], numbers)
        shift += growth


def _overlapping(changes: list[_Change]) -> list[list[_Change]]:
    groups: list[list[_Change]] = []
    reach = 0
    for change in sorted(changes, key=lambda change: (change.start, change.end)):
        if change.start >= reach:
            groups.append([])
        groups[-1].append(change)
        reach = max(reach, change.end)
    return groups
