"""The article as a person's choices would leave it, before anything is graded or saved."""

from collections.abc import Sequence
from dataclasses import dataclass

from copydesk.article import Draft
from copydesk.article.edits import with_new_spans
from copydesk.core.result import Edit, Finding
from copydesk.reports.as_read import redline_as_read
from copydesk.reports.html.marks import Note
from copydesk.reports.redline import Piece
from copydesk.review.answer import Answer
from copydesk.review.submission import choices_of
from copydesk.review.typed import typed_edits
from copydesk.store import Run


@dataclass(frozen=True)
class Preview:
    """Edits and findings keep the numbers that they have in the run."""

    draft: Draft
    pieces: Sequence[Piece]
    findings: dict[int, Finding]
    """Those that are still open, placed in this draft."""
    settled: dict[Note, int]
    """Where each edit or finding ends that leaves no mark of its own, such as an undone edit."""


def preview_of(run: Run, original: Draft, answer: Answer) -> Preview:
    """Raises `BadInput` if the choices cannot all be made."""
    result = run.result
    kept, pieces = original.with_edits(result.edits), redline_as_read(original, result.edits)
    numbers = {finding.id: number for number, finding in enumerate(result.findings, 1)}
    if not answer.has_choices and answer.text is None:
        return Preview(kept, pieces, dict(enumerate(result.findings, 1)), {})

    choices = choices_of(run, original, answer)
    draft = choices.draft.with_edits(choices.edits)
    findings = {}
    for finding, span in choices.left_open:
        number, place = numbers[finding.id], draft.place(*span) if span else {}
        # A change of style leaves a claim as doubtful as it was.
        is_still_claimed = span and finding.gate == "facts" and number not in answer.rewrite
        if place.get("quote") == finding.quote or is_still_claimed:
            findings[number] = finding.model_copy(update=place)
    chosen = redline_as_read(choices.draft, choices.edits)
    renumbered = _renumbered(chosen, choices.edits, result.edits)
    marked = {Note("edit", number) for piece in renumbered for number in piece.edits}
    marked |= {Note("finding", number) for number, finding in findings.items() if finding.span}
    ends = _ends_of_edits(pieces)
    ends |= {Note("finding", n): f.end for n, f in enumerate(result.findings, 1) if f.end}
    changes = typed_edits(kept, draft.text)
    settled = {n: _moved(end, changes) for n, end in ends.items() if n not in marked}
    return Preview(draft, renumbered, findings, settled)


def _renumbered(pieces: list[Piece], edits: Sequence[Edit], earlier: Sequence[Edit]) -> list[Piece]:
    """The pieces with the numbers of the run's own edits. A person's new words have none."""
    numbers = {edit.id: number for number, edit in enumerate(earlier, 1)}
    # Later typing can split an edit in two, and its number goes on the last part.
    last = {edit.id: at for at, edit in enumerate(edits, 1) if edit.id in numbers}
    by_place = {at: numbers[id] for id, at in last.items()}
    return [
        piece._replace(edits=tuple(by_place[at] for at in piece.edits if at in by_place))
        for piece in pieces
    ]


def _ends_of_edits(pieces: Sequence[Piece]) -> dict[Note, int]:
    ends: dict[Note, int] = {}
    at = 0
    for kind, text, numbers in pieces:
        at += 0 if kind == "deleted" else len(text)
        ends |= {Note("edit", number): at for number in numbers}
    return ends


def _moved(at: int, changes: Sequence[Edit]) -> int:
    """Where an offset is after the changes. One within a change goes to its last word."""
    moved = at
    for change, landed in with_new_spans(changes):
        if change.start <= at:
            trailing = len(change.after) - len(change.after.rstrip())
            moved = landed.end + (at - change.end if at > change.end else -trailing)
    return moved
