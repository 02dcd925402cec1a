"""The fixer: propose new words for quoted findings, guard them, and splice in those that stand."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from copydesk.article import Draft
from copydesk.article.rewrite import Rewrite, in_house_style, mend_seams
from copydesk.errors import BadReply
from copydesk.fixer.candidate import sound_candidate
from copydesk.fixer.guards import Guards, Proposal
from copydesk.gates.base import Context
from copydesk.result import Edit, Finding, RefusedEdit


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
        """Whether a guard has turned down some wording for the finding."""
        return finding.quote in self.refused

    def note_refusals(self, refusals: Iterable[tuple[Proposal, str]]) -> None:
        """Remember edits that a guard turned down."""
        for (edit, finding), why in refusals:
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
        elif not standing or standing[-1].edit.end <= change.start:  # else it waits a round
            standing.append(proposal)
    candidate, faults = sound_candidate(draft, [proposal.edit for proposal in standing], context)
    whys = {edit.start: why for edit, why in faults}
    refused += [(p, whys[p.edit.start]) for p in standing if p.edit.start in whys]
    return Repair(candidate, [p for p in standing if p.edit.start not in whys], refused, notes)


def _from_model(
    draft: Draft, findings: Sequence[Finding], attempts: Attempts, context: Context
) -> Iterator[tuple[Finding, Rewrite]]:
    from copydesk.fixer.model import ask_for_replacements

    for finding, text in ask_for_replacements(draft, findings, attempts.tried, context):
        assert finding.quote is not None and finding.start is not None and finding.end is not None
        words = in_house_style(draft, _spaced_like(finding.quote, text), kept=finding.quote)
        change = Rewrite(finding.start, finding.end, words)
        yield finding, change if words == finding.quote else mend_seams(draft, change)


def _spaced_like(quote: str, text: str) -> str:
    """Give the text the quote's outer white space, which a model tends to lose or add."""
    words = text.strip()
    if not words:
        return ""
    lead, tail = quote[: len(quote) - len(quote.lstrip())], quote[len(quote.rstrip()) :]
    # Where the quote's edge is punctuation, such as a dash, the model's own spacing is meant.
    if words[0] in ",.;:":
        lead = ""
    elif not lead and quote[0] in ",;:—–" and words[0] not in "—–":
        lead = " "
    if not tail and quote[-1] in "—–" and words[-1] not in "—–" and text.endswith(" "):
        tail = " "
    return lead + words + tail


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
    )
