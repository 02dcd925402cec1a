"""What a person sends in from a review, and how the next run's findings keep their ids.

The reviewed findings are first moved to where they stand in the submitted text. A finding of the
next run then takes the id of the one with the same rule at the same place.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from copydesk.article import Draft, Span
from copydesk.article.edits import OffsetMap, diff
from copydesk.core.records import Run
from copydesk.core.result import Edit, Finding, give_ids
from copydesk.engine.loop import Revision
from copydesk.store.decisions import Answer

Placed = tuple[Finding, Span | None]

# From the surest match to the loosest. The last finds words that a person cut and pasted.
_MATCHES: list[Callable[[Finding, Span | None, Finding, Span | None], bool]] = [
    lambda old, was, new, at: was == at and old.why == new.why,
    lambda old, was, new, at: bool(was and at and was.overlaps(at)),
    lambda old, was, new, at: old.quote == new.quote,
]


@dataclass(frozen=True)
class Resubmission:
    """A text from the review of `parent`, to run in place of the source."""

    parent: Run
    draft: Draft
    left_open: Sequence[Placed]
    """The reviewed findings that were neither waived nor fixed, with their places in the text."""
    edits: Sequence[Edit] | None = None
    """The edits that the person chose, to be graded as they are. With None, the loop revises."""
    remarks: Sequence[str] = ()
    answer: Answer | None = None
    """The decision that sent it. None if a night is running a person's earlier text again."""

    def link(self, revision: Revision) -> dict[str, Any]:
        """The fields that tie the next run's result to the reviewed one."""
        findings = [finding.model_copy() for finding in revision.findings]
        places = [finding.span for finding in findings]
        for round in reversed(revision.rounds[1:]):
            if round.kept:
                offsets = OffsetMap(round.edits)
                places = [place and offsets.back(place) for place in places]
        unmatched = list(self.left_open)
        for matches in _MATCHES:
            for new, at in zip(findings, places, strict=True):
                for index, (old, was) in enumerate(() if new.id else unmatched):
                    if (old.gate, old.rule) == (new.gate, new.rule) and matches(old, was, new, at):
                        _inherit(new, unmatched.pop(index)[0])
                        break
        give_ids(findings, salt=self.parent.id)  # so that nothing new takes an earlier id
        notes, path = [*revision.notes, *self.remarks], self.parent.result.path
        return {"parent": self.parent.id, "path": path, "findings": findings, "notes": notes}


def _inherit(new: Finding, old: Finding) -> None:
    """Copy the old finding's id to the new, and the fixer's suggestion if the quote is the same."""
    new.id = old.id
    if new.quote == old.quote and old.fixer_note and not new.fixer_note:
        new.suggestion, new.fixer_note = old.suggestion, old.fixer_note


def moved_findings(findings: Iterable[Finding], old: str, new: str) -> list[Placed]:
    """Each finding in the old text, with where a diff puts its quote in the new."""
    offsets = OffsetMap(diff(old, new))
    return [(finding, finding.span and offsets.forward(finding.span)) for finding in findings]
