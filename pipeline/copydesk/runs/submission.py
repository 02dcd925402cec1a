"""What a person sends in from a review, and how the next run's findings keep their ids.

The reviewed findings are first moved to where they stand in the submitted text. A finding of the
next run then takes the id of the one with the same rule at the same place.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from diff_match_patch import diff_match_patch

from copydesk.article import Draft, Span
from copydesk.article.edits import with_new_spans
from copydesk.core.result import Edit, Finding, give_ids
from copydesk.engine.loop import Revision
from copydesk.scoring.waivers import Waiver
from copydesk.store import Run

Placed = tuple[Finding, Span | None]

# From the surest match to the loosest. The last finds words that a person cut and pasted.
_MATCHES: list[Callable[[Finding, Span | None, Finding, Span | None], bool]] = [
    lambda old, was, new, at: was == at and old.why == new.why,
    lambda old, was, new, at: bool(was and at and was.overlaps(at)),
    lambda old, was, new, at: old.quote == new.quote,
]


@dataclass(frozen=True)
class Submission:
    """A text from the review of `parent`, to run in place of the source."""

    parent: Run
    draft: Draft
    left_open: Sequence[Placed]
    """The reviewed findings that were neither waived nor fixed, with their places in the text."""
    waivers: Sequence[Waiver] = ()
    remarks: Sequence[str] = ()

    def link(self, revision: Revision) -> dict[str, Any]:
        """The fields that tie the next run's result to the reviewed one."""
        findings = [finding.model_copy() for finding in revision.findings]
        places = [finding.span for finding in findings]
        for round in reversed(revision.rounds[1:]):
            if round.kept:
                places = [place and widened_back(place, round.edits) for place in places]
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


@dataclass(frozen=True)
class Choices(Submission):
    """The reviewed run's own draft, with the edits that the person kept, reworded or added."""

    edits: Sequence[Edit] = ()


def _inherit(new: Finding, old: Finding) -> None:
    """Keep the finding's id, and the fixer's wording if its quote has not changed."""
    new.id = old.id
    if new.quote == old.quote and old.fixer_note and not new.fixer_note:
        new.suggestion, new.fixer_note = old.suggestion, old.fixer_note


def moved_findings(findings: Iterable[Finding], old: str, new: str) -> list[Placed]:
    """Each finding in the old text, with where a diff puts its quote in the new."""
    differ = diff_match_patch()
    diffs = differ.diff_main(old, new)
    return [
        (f, f.span and Span(*(differ.diff_xIndex(diffs, at) for at in f.span))) for f in findings
    ]


def widened_back(span: Span, edits: Sequence[Edit]) -> Span:
    """Where a stretch stood before one round's edits, taking in all of any that it touches."""
    start, end = span
    for edit, landed in with_new_spans(edits):
        if landed.start <= span.start:
            start = edit.start if span.start < landed.end else span.start + edit.end - landed.end
        if landed.start < span.end:
            end = edit.end + max(0, span.end - landed.end)
    return Span(start, end)
