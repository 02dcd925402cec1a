"""The fixer: propose new words for quoted findings, guard them, and splice in those that stand.

A finding is answered by its rule's own wording, or else by the model. Every proposal must pass the
guards, and all but a rule's `replacement` also the meaning check. A quote's *twins* are its copies
in a title or description. They are changed along with it, or none is changed.
"""

from collections.abc import Hashable, Iterable, Sequence
from itertools import product
from typing import NamedTuple

from copydesk.article import Draft, Span, Spans
from copydesk.article.edits import Splice
from copydesk.article.quotes import Miss, is_prose, locate, twins
from copydesk.article.reading import readable, reading_of
from copydesk.core.errors import BadReply, CopydeskError
from copydesk.core.result import Edit, Finding
from copydesk.fixer.attempts import Attempts, Proposal, Refusal, grouped
from copydesk.fixer.fitting import as_read, fitted
from copydesk.fixer.guards import Guards
from copydesk.fixer.prompts import NO_ANSWER, ask_for_replacements, check_meaning, sentence_around
from copydesk.scoring.gate import Context
from copydesk.scoring.rubric import in_reading_order

__all__ = ["Attempts", "Repair", "apply_edits", "edit_for", "fitted", "repair"]


class Repair:
    """One round's edits to a draft, and the candidate that the accepted ones make."""

    def __init__(self, draft: Draft, context: Context) -> None:
        self._draft, self._context, self._guards = draft, context, Guards(draft, context)
        self.candidate = draft
        self.accepted: list[Proposal] = []
        self.refused: list[Refusal] = []
        self.notes: list[str] = []
        self.error: CopydeskError | None = None
        """Why the meaning check could not be made, if the run must stop for that."""

    def ask_fixer(self, findings: Sequence[Finding], attempts: Attempts) -> list[Proposal]:
        """Ask the model for new wording, and return proposals for each quote and its twins.

        The findings that it declines are recorded in `attempts`.
        """
        draft, context = self._draft, self._context
        try:
            answers = ask_for_replacements(draft, findings, attempts, context)
        except BadReply as error:
            self._note_unusable("fixer's reply", error)
            answers = [None] * len(findings)
        proposals, left = [], []
        for finding, answer in zip(findings, answers, strict=True):
            assert finding.span
            if answer is None or answer.text is None or answer.declined:
                spans = (finding.span, *twins(draft, finding.span))
                left += [(span, answer.declined if answer else None) for span in spans]
                continue
            quote = (answer.whole_sentence and sentence_around(draft, finding)) or finding.span
            group = _group(draft, quote)
            proposals.append(self.from_model(finding, quote, answer.text, group))
            for span, at in product(twins(draft, quote), twins(draft, finding.span)):
                twin = finding.model_copy(update={**draft.place(*at), "points": 0.0})
                if at.overlaps(span) and not context.waived(draft, twin):
                    proposals.append(self.from_model(twin, span, answer.text, group))
        rewritten = Spans(proposal.quote for proposal in proposals)
        for span, reason in left:
            if not rewritten.overlaps(*span):
                attempts.note_declined(span, reason)
        return proposals

    def from_model(self, finding: Finding, quote: Span, wording: str, group: Hashable) -> Proposal:
        """The proposal that fits a model's wording into the quote's place."""
        change = fitted(self._draft, *quote, wording)
        edit = edit_for(self._draft, finding, change, self._context.round)
        return Proposal(edit.model_copy(update={"by": "model"}), finding, quote, wording, group)

    def guard(self, proposals: Iterable[Proposal]) -> None:
        """Accept or refuse each proposal, unless it must wait for another round."""
        refusals, waiting = [], set()
        for proposal in sorted(proposals, key=lambda p: (p.edit.start, -p.edit.end)):
            if self.accepted and _must_wait(self._draft, self.accepted[-1].edit, proposal.edit):
                waiting.add(proposal.group)
            elif isinstance(ruling := self._guards.examine(proposal), Refusal):
                refusals.append(ruling)
            else:
                self.accepted.append(ruling)
        self.accepted = [proposal for proposal in self.accepted if proposal.group not in waiting]
        self._refuse(refusals)

    def check_meaning(self) -> None:
        """Refuse each accepted proposal that needs the meaning check and does not pass it."""
        # One proposal stands for its twins: the last, as fields come before the body.
        asked = [group[-1] for group in grouped(self.accepted) if group[-1].needs_reader]
        refusals = [Refusal(proposal, NO_ANSWER, "meaning check") for proposal in asked]
        try:
            refusals = check_meaning(self._draft, asked, self._context)
        except BadReply as error:
            self._note_unusable("meaning check", error)
        except CopydeskError as error:
            self.error = error
        if refusals:
            self._refuse(refusals)

    def _refuse(self, refusals: Sequence[Refusal]) -> None:
        """Refuse these proposals and their twins, and make the candidate from the rest."""
        while True:
            self.refused += refusals
            groups = {refusal.proposal.group: refusal for refusal in refusals}
            named = {id(refusal.proposal) for refusal in refusals}
            for twin in (p for p in self.accepted if p.group in groups and id(p) not in named):
                self.refused.append(groups[twin.group]._replace(proposal=twin))
            self.accepted = [proposal for proposal in self.accepted if proposal.group not in groups]
            self.candidate, refusals = self._guards.examine_together(self.accepted)
            if not refusals:
                return

    def _note_unusable(self, what: str, error: BadReply) -> None:
        self.notes.append(f"The {what} in round {self._context.round} could not be used: {error}")


def repair(
    draft: Draft, findings: Sequence[Finding], attempts: Attempts, context: Context
) -> Repair:
    """Run one round of fixing on findings that do not overlap, recording failures in `attempts`."""
    done, proposals, rest = Repair(draft, context), [], []
    for finding in findings:
        source = attempts.rule_wording(finding, has_reader=context.models is not None)
        if source is None or (quote := finding.span) is None:
            rest.append(finding)
            continue
        edit = edit_for(draft, finding, Splice(*quote, source), context.round)
        is_escaped = reading_of(draft, quote.start)
        wording = as_read(draft, quote, edit, source).strip() if is_escaped else source
        proposals.append(Proposal(edit, finding, quote, wording, _group(draft, quote)))
    if context.models and rest:
        proposals += done.ask_fixer(_without_twins(draft, rest), attempts)
    done.guard(proposals)
    done.check_meaning()
    attempts.note_refused(done.refused)
    return done


class AppliedEdits(NamedTuple):
    """The result of `apply_edits`. Its mappings are keyed by an edit's index in the request."""

    draft: Draft
    refused: dict[int, str]
    """Why each edit was not applied. A reason completes "It ..."."""
    questions: dict[int, list[str]]
    """What an applied edit may have changed, such as a dropped "not", if no model checked it."""


def apply_edits(draft: Draft, edits: Iterable[tuple[str, str]], context: Context) -> AppliedEdits:
    """Apply each (quote, replacement) that passes the guards, and any model's meaning check."""
    done, proposals, refused = Repair(draft, context), [], {}
    for index, (quote, wording) in enumerate(edits):
        if isinstance(span := locate(draft, quote), Miss):
            refused[index] = f"has a quote that {span.value}"
        elif not is_prose(draft, span):
            refused[index] = "quotes code or markup, and not the article's words"
        else:
            if draft.layout.field_at(span.start):  # a field's key and quote marks are not its words
                lead, _, tail = quote.partition(draft.text[span.start : span.end])
                wording = wording.removeprefix(lead).removesuffix(tail)
            finding = draft.finding(*span, gate="judge", rule="edit", category="", why="", fix="")
            proposals.append(done.from_model(finding, span, wording, index))
            # This stands unless the edit is applied or refused below.
            refused[index] = "overlaps or adjoins another edit, so send it again on its own"
    done.guard(proposals)
    if context.models:
        done.check_meaning()
    if done.error:
        raise done.error
    reasons = {refusal.proposal.group: refusal.why for refusal in done.refused}
    applied = {p.group: [] if context.models else list(p.questions) for p in done.accepted}
    return AppliedEdits(
        done.candidate,
        {index: reasons.get(index, why) for index, why in refused.items() if index not in applied},
        {index: applied[index] for index in refused if applied.get(index)},
    )


def _group(draft: Draft, quote: Span) -> Hashable:
    """A key that is equal for a quote and its twins, and for no other quote."""
    return min(others + twins(draft, others[0])) if (others := twins(draft, quote)) else object()


def _without_twins(draft: Draft, findings: Sequence[Finding]) -> list[Finding]:
    """The findings to ask the model about, with only one from each set of twins.

    The one in the body is preferred, as it is shown with its paragraph and markup.
    """
    asked: list[Finding] = []
    covered: list[Span] = []
    for finding in sorted(findings, key=lambda f: bool(draft.layout.field_at(f.start or 0))):
        if finding.span and not any(map(finding.span.overlaps, covered)):
            asked.append(finding)
            covered += twins(draft, finding.span)
    return in_reading_order(asked)


def _must_wait(draft: Draft, earlier: Edit, later: Edit) -> bool:
    """Whether the later edit must be left for another round, as it clashes with the earlier one.

    They clash if they overlap, if the earlier ends in an "a" that the later could make wrong, or if
    they are adjacent cuts that could leave an HTML element empty.
    """
    if later.start < earlier.end:
        return True
    if readable(draft, draft.text[earlier.end : later.start]).strip():
        return False
    first, second = readable(draft, earlier.after), readable(draft, later.after)
    if reading_of(draft) and not (first + second).strip():
        return True
    joined = draft.text[max(0, earlier.start - 4) : earlier.start] + first
    return joined.casefold().split()[-1:] in (["a"], ["an"])


def edit_for(draft: Draft, finding: Finding, change: Splice, round: int) -> Edit:
    """The edit that answers a finding with this change, credited to the finding's rule."""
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
        match=finding.match,
        evidence=finding.evidence[0].quote if finding.evidence else None,
        by="rule",
    )
