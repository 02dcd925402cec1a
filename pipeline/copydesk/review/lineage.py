"""Replay an edit log with some edits left out or reworded.

Every character is followed as an object, so an edit is found wherever other edits have moved it,
and one that changed words which are no longer there is known to have gone with them.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby

from copydesk.article import Span
from copydesk.core.result import Edit


@dataclass(eq=False, slots=True)
class _Character:
    value: str


_Text = list[_Character]


class Lineage:
    """The text that an edit log gives when `choices` replace some edits' words, or None undoes one.

    Edits are known by their position in the log.
    """

    def __init__(self, text: str, edits: Sequence[Edit], choices: Mapping[int, str | None]) -> None:
        self._original = _characters(text)
        self._chosen = list(self._original)
        self._replaced: dict[int, _Text] = {}
        self._removed_by: dict[_Character, Edit] = {}
        self.lost: list[int] = []
        """Edits that had changed the words of an undone or reworded one, and so went with it."""
        logged = list(self._original)
        for _, of_round in groupby(enumerate(edits), key=lambda pair: pair[1].round):
            places = self._places()
            changes = []
            # From the end, so that the offsets of the others hold.
            for index, edit in sorted(of_round, key=lambda pair: -pair[1].start):
                old = self._replaced[index] = logged[edit.start : edit.end]
                new = logged[edit.start : edit.end] = _characters(edit.after)
                if (words := choices.get(index, edit.after)) is None:
                    continue
                if (span := _span(old, places)) is None:
                    self.lost.append(index)
                    continue
                self._removed_by |= dict.fromkeys(old, edit)
                changes.append((span, new if words == edit.after else _characters(words)))
            for span, new in changes:
                self._chosen[span.start : span.end] = new
        self._logged = logged
        self._final = self._places()

    @property
    def text(self) -> str:
        """The text with the choices applied."""
        return _spelled(self._chosen)

    def restored(self, index: int) -> Span | None:
        """Where the words stand that an undone edit had replaced, if they are back."""
        return _span(self._replaced[index], self._final)

    def follow(self, span: Span) -> Span | None:
        """Where what is left of a stretch of the log's own output stands."""
        left = [self._final[c] for c in self._logged[span.start : span.end] if c in self._final]
        return Span(left[0], left[-1] + 1) if left else None

    def edits(self) -> list[Edit]:
        """The edits that lead from the original to `text` in one step, as round 0."""
        edits, at = [], 0
        for gone, group in groupby(self._original, key=lambda c: c not in self._final):
            stretch = list(group)
            start, at = at, at + len(stretch)
            if gone:
                first = self._final[self._original[start - 1]] + 1 if start else 0
                last = self._final[self._original[at]] if at < len(self._original) else None
                before, after = _spelled(stretch), _spelled(self._chosen[first:last])
                place = {"round": 0, "start": start, "end": at, "before": before, "after": after}
                if before != after:
                    edits.append(self._removed_by[stretch[0]].model_copy(update=place))
        return edits

    def _places(self) -> dict[_Character, int]:
        return {character: place for place, character in enumerate(self._chosen)}


def _span(stretch: _Text, places: Mapping[_Character, int]) -> Span | None:
    """Where the characters stand, if all are there and still side by side."""
    start = places.get(stretch[0]) if stretch else None
    if start is None or any(places.get(c) != at for at, c in enumerate(stretch, start)):
        return None
    return Span(start, start + len(stretch))


def _characters(text: str) -> _Text:
    return list(map(_Character, text))


def _spelled(characters: _Text) -> str:
    return "".join(character.value for character in characters)
