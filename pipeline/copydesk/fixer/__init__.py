"""The fixer: propose new words for quoted findings, guard them, and splice in those that stand.

A finding is answered by its rule's own wording, or else by the model. Every proposal must pass the
guards, and all but a rule's `replacement` also the meaning check. A quote's *twins* are its copies
in a title or description. They are changed along with it, or none is changed.
"""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import product

from copydesk.article import Draft, Span, Spans
from copydesk.article.edits import Splice
from copydesk.article.quotes import Miss, is_prose, locate, twins
from copydesk.article.reading import readable, reading_of
from copydesk.core.errors import BadReply, CopydeskError
from copydesk.core.result import Edit, Finding
from copydesk.fixer.attempts import Attempts, Proposal, Refusal, Repair, grouped
from copydesk.fixer.fitting import as_read, fitted
from copydesk.fixer.guards import Guards, build_candidate
from copydesk.fixer.prompts import NO_ANSWER, ask_for_replacements, check_meaning, sentence_around
from copydesk.scoring.gate import Context
from copydesk.scoring.rubric import in_reading_order

__all__ = ["Attempts", "Repair", "apply_edits", "edit_for", "fitted", "repair"]


@dataclass(frozen=True)
class AppliedEdits:
    """The result of `apply_edits`. Its mappings are keyed by an edit's index in the request."""

    draft: Draft
    edits: list[Edit]
    refused: dict[int, str]
    """Why each edit was not applied. A reason completes "It ..."."""
    questions: dict[int, list[str]]
    """What an applied edit may have changed, such as a dropped "not", if no model checked it."""


def apply_edits(draft: Draft, edits: Iterable[Mapping[str, str]], context: Context) -> AppliedEdits:
    """Apply each `{"quote": ..., "replacement": ...}` that passes the guards.

    A quote must occur once in the draft, or once within the edit's optional `context`. If the
    context has models, each edit must also pass the meaning check.
    """
    proposals: list[Proposal] = []
    refused: dict[int, str] = {}
    for index, asked in enumerate(edits):
        span, wording = locate(draft, asked["quote"], asked.get("context")), asked["replacement"]
        if isinstance(span, Miss):
            refused[index] = f"has a quote that {span.value}"
        elif not is_prose(draft, span):
            refused[index] = "quotes code or markup, and not the article's words"
        else:
            if draft.layout.field_at(span.start):  # a field's key and quote marks are not its words
                lead, _, tail = asked["quote"].partition(draft.text[span.start : span.end])
                wording = wording.removeprefix(lead).removesuffix(tail)
            finding = draft.finding(*span, gate="judge", rule="edit", category="", why="", fix="")
            proposals.append(_from_model(draft, finding, span, wording, index, context))
            # This stands unless the edit is applied or refused below.
            refused[index] = "overlaps or adjoins another edit, so send it again on its own"
    done = Repair(draft)
    _guard(done, draft, proposals, context)
    if context.models:
        _check_meaning(done, draft, context)
    if done.error:
        raise done.error
    reasons = {refusal.proposal.group: refusal.why for refusal in done.refused}
    applied = {p.group: [] if context.models else list(p.questions) for p in done.accepted}
    return AppliedEdits(
        done.candidate,
        [proposal.edit for proposal in done.accepted],
        {index: reasons.get(index, why) for index, why in refused.items() if index not in applied},
        {index: applied[index] for index in refused if applied.get(index)},
    )


def repair(
    draft: Draft, findings: Sequence[Finding], attempts: Attempts, context: Context
) -> Repair:
    """One round of fixing, for findings that do not overlap."""
    done, proposals, rest = Repair(draft), [], []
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
        proposals += _ask_fixer(done, draft, _without_twins(draft, rest), attempts, context)
    _guard(done, draft, proposals, context)
    _check_meaning(done, draft, context)
    return done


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


def _ask_fixer(
    done: Repair, draft: Draft, findings: Sequence[Finding], attempts: Attempts, context: Context
) -> list[Proposal]:
    """The model's proposals, with their twins. Findings that it leaves go in `done.declined`."""
    try:
        answers = ask_for_replacements(draft, findings, attempts, context)
    except BadReply as error:
        done.notes.append(f"The fixer's reply in round {context.round} could not be used: {error}")
        answers = [None] * len(findings)
    proposals, left = [], []
    for finding, answer in zip(findings, answers, strict=True):
        assert finding.span
        spans = twins(draft, finding.span)
        copies = [finding.model_copy(update={**draft.place(*at), "points": 0.0}) for at in spans]
        if answer is None or answer.text is None or answer.declined:
            left += [(f, answer.declined if answer else None) for f in (finding, *copies)]
            continue
        quote = (answer.whole_sentence and sentence_around(draft, finding)) or finding.span
        group = _group(draft, quote)
        proposals.append(_from_model(draft, finding, quote, answer.text, group, context))
        for span, twin in product(twins(draft, quote), copies):
            if twin.span and twin.span.overlaps(span) and not context.waived(draft, twin):
                proposals.append(_from_model(draft, twin, span, answer.text, group, context))
    rewritten = Spans(proposal.quote for proposal in proposals)
    done.declined += [(f, why) for f, why in left if f.span and not rewritten.overlaps(*f.span)]
    return proposals


def _from_model(
    draft: Draft, finding: Finding, quote: Span, wording: str, group: Hashable, context: Context
) -> Proposal:
    edit = edit_for(draft, finding, fitted(draft, *quote, wording), context.round)
    return Proposal(edit.model_copy(update={"by": "model"}), finding, quote, wording, group)


def _guard(done: Repair, draft: Draft, proposals: Iterable[Proposal], context: Context) -> None:
    """Put each proposal in `done.accepted` or `done.refused`, unless it must wait for a round."""
    guards, refusals, waiting = Guards(draft, context), [], set()
    for proposal in sorted(proposals, key=lambda p: (p.edit.start, -p.edit.end)):
        if done.accepted and _must_wait(draft, done.accepted[-1].edit, proposal.edit):
            waiting.add(proposal.group)
        elif isinstance(ruling := guards.examine(proposal), Refusal):
            refusals.append(ruling)
        else:
            done.accepted.append(ruling)
    done.accepted = [proposal for proposal in done.accepted if proposal.group not in waiting]
    done.refuse(refusals)
    build_candidate(done, draft, context)


def _check_meaning(done: Repair, draft: Draft, context: Context) -> None:
    """Refuse each accepted proposal that needs a reader and that the meaning check turns down."""
    # One proposal stands for its twins: the last, as fields come before the body.
    asked = [group[-1] for group in grouped(done.accepted) if group[-1].needs_reader]
    refusals = [Refusal(proposal, NO_ANSWER, "meaning check") for proposal in asked]
    try:
        refusals = check_meaning(draft, asked, context)
    except BadReply as error:
        done.notes.append(f"The meaning check in round {context.round} could not be used: {error}")
    except CopydeskError as error:
        done.error = error
    if refusals:
        done.refuse(refusals)
        build_candidate(done, draft, context)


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
