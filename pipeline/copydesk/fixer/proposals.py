"""What the fixer proposes in one round, and what becomes of it."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from copydesk.article import Draft, Span
from copydesk.core.errors import CopydeskError
from copydesk.core.result import Edit, Finding, RefusedEdit

Cause = Literal["guards", "meaning check", "fixer", "score"]
"""What kept a finding from being mended."""


class Proposal(NamedTuple):
    """An edit, and the finding that it answers."""

    edit: Edit
    finding: Finding
    quote: Span
    """What `wording` stands for: the finding's quote, or its whole sentence."""
    wording: str
    """The words as they were given. The edit may also mend an "a" or a comma beside them."""


class Refusal(NamedTuple):
    """A proposal that was not applied."""

    proposal: Proposal
    why: str
    """Completes "It ..."."""
    cause: Cause = "guards"
    fits: bool = True
    """False if it would break the sentence or the file, and so is not worth a person's time."""


@dataclass
class Repair:
    """One round's edits, and the candidate that they make."""

    candidate: Draft
    accepted: list[Proposal] = field(default_factory=list)
    refused: list[Refusal] = field(default_factory=list)
    declined: list[tuple[Finding, str]] = field(default_factory=list)
    """The findings that the model would not mend, with its reason."""
    unanswered: list[Finding] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    error: CopydeskError | None = None
    """Why the meaning check could not be made, if the run must stop for that."""

    @property
    def refused_edits(self) -> list[RefusedEdit]:
        """The refusals, as the log keeps them."""
        return [RefusedEdit(**r.proposal.edit.model_dump(), refusal=r.why) for r in self.refused]
