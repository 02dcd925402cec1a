"""The fixer: propose new words for quoted findings, guard them, and splice in those that stand."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from copydesk.article import Draft
from copydesk.article.rewrite import Rewrite
from copydesk.core.errors import BadReply
from copydesk.core.result import Edit, Finding, RefusedEdit
from copydesk.fixer.candidate import sound_candidate
from copydesk.fixer.guards import Guards, Proposal
from copydesk.fixer.seams import fitted
from copydesk.scoring.gate import Context


@dataclass(frozen=True)
class Attempts:
    """The wordings that did not work, by quote, so that the next attempt differs."""

    tried: dict[str, list[str]] = field(default_factory=dict)
    refused: dict[str, set[str]] = field(default_factory=dict)

    def has_safe_fix(self, finding: Finding) -> bool:
        """Whether the finding has a replacement of its own that no guard has refused."""
        own = finding.replacement
        return own is not None and own not in self.refused.get(finding.quote or "", ())

    def was_refused(self, finding: Finding) -> bool:
        """Whether a guard has turned down some wording for the finding, or the fixer had none."""
        return finding.quote in self.refused

    def note(self, asked: Iterable[Finding], repair: "Repair") -> None:
        """Remember what a round left undone."""
        answered = {proposal.finding.quote for proposal in repair.accepted}
        for quote in {finding.quote for finding in asked} - answered:
            self.refused.setdefault(quote or "", set())
        for (edit, finding), why in repair.refused:
            self.refused.setdefault(finding.quote or "", set()).add(edit.after)
            self.tried.setdefault(finding.quote or "", []).append(f"“{edit.after}”, which {why}")

    def note_discarded(self, proposals: Iterable[Proposal]) -> None:
        """Remember edits whose candidate was no better."""
        for edit, finding in proposals:
            self.tried.setdefault(finding.quote or "", []).append(f"“{edit.after}”")


@dataclass(frozen=True)
class Repair:
    """One round's edits, and the candidate that they make."""

    candidate: Draft
    accepted: list[Proposal]
    refused: list[tuple[Proposal, str]]
    notes: list[str] = field(default_factory=list)

    @property
    def refused_edits(self) -> list[RefusedEdit]:
        """The refusals, as the log keeps them."""
        return [RefusedEdit(**p.edit.model_dump(), refusal=why) for p, why in self.refused]


def repair(
    draft: Draft, findings: Sequence[Finding], attempts: Attempts, context: Context
) -> Repair:
    """Answer findings that do not overlap: by their own replacement, or else by the model."""
    changes = [
        (finding, Rewrite(finding.start or 0, finding.end or 0, finding.replacement or ""))
        for finding in findings
        if attempts.has_safe_fix(finding)
    ]
    notes = []
    if context.models and (rest := [f for f in findings if not attempts.has_safe_fix(f)]):
        try:
            changes += _from_model(draft, rest, attempts, context)
        except BadReply as error:
            notes.append(f"The fixer's reply in round {context.round} could not be used: {error}")

    guards = Guards(draft, context)
    standing: list[Proposal] = []
    refused: list[tuple[Proposal, str]] = []
    for finding, change in sorted(changes, key=lambda pair: pair[1]):
        proposal = Proposal(_edit(draft, finding, change, context.round), finding)
        if why := guards.refusal(proposal):
            refused.append((proposal, why))
        elif not standing or not _must_wait(draft, standing[-1].edit, proposal.edit):
            standing.append(proposal)
    candidate, faults = sound_candidate(draft, [proposal.edit for proposal in standing], context)
    whys = {edit.start: why for edit, why in faults}
    refused += [(p, whys[p.edit.start]) for p in standing if p.edit.start in whys]
    return Repair(candidate, [p for p in standing if p.edit.start not in whys], refused, notes)


def _from_model(
    draft: Draft, findings: Sequence[Finding], attempts: Attempts, context: Context
) -> list[tuple[Finding, Rewrite]]:
    from copydesk.fixer.model import ask_for_replacements

    answers = ask_for_replacements(draft, findings, attempts.tried, context)
    return [(f, fitted(draft, f.start or 0, f.end or 0, wording)) for f, wording in answers]


def _must_wait(draft: Draft, earlier: Edit, later: Edit) -> bool:
    """Whether the edits overlap, or the first has settled on "a" or "an" for the second's word."""
    if later.start < earlier.end:
        return True
    joined = draft.text[max(0, earlier.start - 4) : earlier.start] + earlier.after
    touching = not draft.text[earlier.end : later.start].strip()
    return touching and joined.casefold().split()[-1:] in (["a"], ["an"])


def _edit(draft: Draft, finding: Finding, change: Rewrite, round: int) -> Edit:
    return Edit(
        round=round,
        start=change.start,
        end=change.end,
        before=draft.text[change.start : change.end],
        after=change.text,
        why=finding.why,
        gate=finding.gate,
        rule=finding.rule,
        points=finding.points,
        hard_fail=finding.hard_fail,
    )
