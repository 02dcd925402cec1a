"""Replay an edit log with some edits left out or reworded.

Every character is followed as an object, so an edit is found wherever other edits have moved it,
and one that changed words which are no longer there is known to have gone with them.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate, groupby, pairwise

from copydesk.article import Span
from copydesk.article.edits import OffsetMap
from copydesk.core.result import Edit


@dataclass(eq=False, slots=True)
class _Character:
    value: str
    written_by: Edit | None = None
    removed_by: Edit | None = None


_Text = list[_Character]


class Lineage:
    """An edit log, replayed with some edits reworded or undone.

    `choices` maps an edit's index in the log to its new words, or to None to undo it. `added` holds
    extra edits, which are applied as one more round at the end.
    """

    def __init__(
        self,
        text: str,
        edits: Sequence[Edit],
        choices: Mapping[int, str | None],
        added: Sequence[Edit] = (),
    ) -> None:
        self._original = _characters(text)
        self._chosen = list(self._original)
        self._replaced: dict[int, _Text] = {}
        self._written: dict[int, _Text] = {}
        """What each edit leaves in the text: its new words, or the old ones if it was undone."""
        self.lost: list[int] = []
        """Edits that could not be applied, as the words they change were undone or reworded."""
        logged = self._logged = list(self._original)
        for _, of_round in groupby(enumerate([*edits, *added]), key=lambda pair: pair[1].round):
            places, before, changes = self._places(), list(logged), []
            pairs = list(of_round)
            if pairs[0][0] >= len(edits):
                logged = list(logged)  # what is followed counts its offsets before this round
            # From the end, so that the offsets of the others hold.
            for index, edit in sorted(pairs, key=lambda pair: pair[1].start)[::-1]:
                old = self._replaced[index] = before[edit.start : edit.end]
                new = logged[edit.start : edit.end] = _characters(edit.after, edit)
                if (words := choices.get(index, edit.after)) is None:
                    self._written[index] = old
                    continue
                span = _span(old, places) if old else _gap(before, edit.start, places)
                if span is None:
                    self.lost.append(index)
                    continue
                if words != edit.after:
                    edit = edit.model_copy(update={"by": "person"})
                    new = _characters(words, edit)
                for character in old:
                    character.removed_by = edit
                self._written[index] = new
                changes.append((span, new))
            for span, new in changes:
                self._chosen[span.start : span.end] = new
        self._final = self._places()

    @property
    def text(self) -> str:
        """The text with the choices applied."""
        return _to_string(self._chosen)

    def restored(self, index: int) -> Span | None:
        """Return the span in `text` of the words that undoing this edit put back, or None."""
        return _span(self._replaced[index], self._final)

    def follow(self, span: Span, edits: Iterable[int] = ()) -> Span | None:
        """Map a span of the log's own output to a span of `text`. None if nothing of it is left.

        The span is widened to cover what the edits with the indexes `edits` wrote.
        """
        written = (c for index in edits for c in self._written.get(index, ()))
        characters = (*self._logged[span.start : span.end], *written)
        left = [self._final[c] for c in characters if c in self._final]
        return Span(min(left), max(left) + 1) if left else None

    def edits(self) -> list[Edit]:
        """The edits that lead from the original to `text` in one step, as round 0."""
        edits: list[Edit] = []
        left = [(at, self._final[c]) for at, c in enumerate(self._original) if c in self._final]
        ends = len(self._original), len(self._chosen)
        for (start, first), (end, last) in pairwise([(-1, -1), *left, ends]):
            old, new = self._original[start + 1 : end], self._chosen[first + 1 : last]
            edits += _as_edits(start + 1, old, new) if old or new else ()
        return edits

    def _places(self) -> dict[_Character, int]:
        return {character: place for place, character in enumerate(self._chosen)}


def spans_in_output(edits: Sequence[Edit]) -> list[Span]:
    """Where each edit's new words stand once the whole log has been replayed."""
    spans: list[Span] = []
    for _, of_round in groupby(edits, key=lambda edit: edit.round):
        changes = list(of_round)
        offsets = OffsetMap(changes)
        landed = dict(zip(offsets.old, offsets.new, strict=True))
        spans = [*map(offsets.forward, spans), *(landed[Span(e.start, e.end)] for e in changes)]
    return spans


def _span(stretch: _Text, places: Mapping[_Character, int]) -> Span | None:
    """Return the span of these characters, or None unless all are still there and adjacent."""
    start = places.get(stretch[0]) if stretch else None
    if start is None or any(places.get(c) != at for at, c in enumerate(stretch, start)):
        return None
    return Span(start, start + len(stretch))


def _gap(text: _Text, at: int, places: Mapping[_Character, int]) -> Span | None:
    """Return an empty span for an insertion, next to a neighbour that survives, or None."""
    left = places.get(text[at - 1]) if at else -1
    right = places.get(text[at]) if at < len(text) else len(places)
    place = right if left is None else left + 1
    return None if place is None else Span(place, place)


def _as_edits(start: int, old: _Text, new: _Text) -> Iterator[Edit]:
    """The edits for one changed stretch. Those that changed the same words become one."""
    owners = dict(zip(old, accumulate((c.removed_by for c in old), _owner), strict=True))
    removed = [(edit, list(run)) for edit, run in groupby(old, key=owners.get)]
    parts = [(run, [c for c in new if c.written_by is edit]) for edit, run in removed]
    are_apart = [c for _, words in parts for c in words] == new
    for gone, words in parts if are_apart else [(old, new)]:
        edits = [*(c.removed_by for c in gone), *(c.written_by for c in words)]
        first, *others = filter(None, edits)
        by = "person" if any(edit.by == "person" for edit in others) else first.by
        before, after, end = _to_string(gone), _to_string(words), start + len(gone)
        if before != after:
            place = {"round": 0, "start": start, "end": end, "before": before, "after": after}
            yield first.model_copy(update={**place, "by": by})
        start = end


def _owner(previous: Edit | None, edit: Edit | None) -> Edit | None:
    """Return the edit to log a removal under: `previous`, if `edit` only deletes a spare space."""
    return previous if edit and (edit.before, edit.after, edit.rule) == (" ", "", None) else edit


def _characters(text: str, written_by: Edit | None = None) -> _Text:
    return [_Character(value, written_by) for value in text]


def _to_string(characters: _Text) -> str:
    return "".join(character.value for character in characters)
