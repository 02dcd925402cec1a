"""One round of fixing.

A finding is answered by its own replacement, or else by the model. Each proposal then meets code's
guards, and a model's also meets the meaning check. Proposals are dropped one by one.
"""

from collections.abc import Sequence

from copydesk.article import Draft, Span
from copydesk.article.reading import readable, reading_of
from copydesk.article.rewrite import Rewrite
from copydesk.core.errors import BadReply, CopydeskError
from copydesk.core.result import Edit, Finding
from copydesk.fixer.attempts import Attempts
from copydesk.fixer.candidate import sound_candidate
from copydesk.fixer.guards import Guards, Ruling
from copydesk.fixer.meaning import NO_ANSWER, check_meaning
from copydesk.fixer.model import ask_for_replacements, sentence_around
from copydesk.fixer.proposals import Proposal, Refusal, Repair
from copydesk.fixer.seams import fitted
from copydesk.scoring.gate import Context


def repair(
    draft: Draft, findings: Sequence[Finding], attempts: Attempts, context: Context
) -> Repair:
    """Answer findings that do not overlap."""
    done = Repair(draft)
    proposals = [_own(draft, f, context) for f in findings if attempts.has_safe_fix(f)]
    if context.models and (rest := [f for f in findings if not attempts.has_safe_fix(f)]):
        proposals += _from_model(done, draft, rest, attempts, context)

    guards, rulings = Guards(draft, context), {}
    for proposal in sorted(proposals, key=lambda p: (p.edit.start, -p.edit.end)):
        if done.accepted and _must_wait(draft, done.accepted[-1].edit, proposal.edit):
            continue
        ruling = rulings[proposal.edit.start] = guards.examine(proposal)
        if ruling.objections:
            done.refused.append(Refusal(proposal, "; ".join(ruling.objections), fits=ruling.fits))
        else:
            done.accepted.append(proposal)
    _make_candidate(done, draft, context)
    asked = [(p, rulings[p.edit.start]) for p in done.accepted]
    if asked := [(proposal, ruling) for proposal, ruling in asked if ruling.needs_meaning_check]:
        _drop(done, _meaning_refusals(done, draft, asked, context))
        _make_candidate(done, draft, context)
    return done


def _own(draft: Draft, finding: Finding, context: Context) -> Proposal:
    assert finding.span and finding.replacement is not None
    edit = edit_for(draft, finding, Rewrite(*finding.span, finding.replacement), context.round)
    return Proposal(edit, finding, finding.span, finding.replacement)


def _from_model(
    done: Repair, draft: Draft, findings: Sequence[Finding], attempts: Attempts, context: Context
) -> list[Proposal]:
    try:
        answers = ask_for_replacements(draft, findings, attempts, context)
    except BadReply as error:
        done.notes.append(f"The fixer's reply in round {context.round} could not be used: {error}")
        done.unanswered += findings
        return []
    proposals, left = [], []
    for finding, answer in zip(findings, answers, strict=True):
        assert finding.span
        if answer is None or answer.text is None or answer.declined:
            left.append((finding, answer and answer.declined))
            continue
        quote: Span = (answer.whole_sentence and sentence_around(draft, finding)) or finding.span
        edit = edit_for(draft, finding, fitted(draft, *quote, answer.text), context.round)
        edit.by = "model"
        proposals.append(Proposal(edit, finding, quote, answer.text))
    for finding, reason in left:
        if any(finding.span and p.quote.overlaps(finding.span) for p in proposals):
            continue  # its sentence was rewritten whole
        if reason:
            done.declined.append((finding, reason))
        else:
            done.unanswered.append(finding)
    return proposals


def _meaning_refusals(
    done: Repair, draft: Draft, asked: Sequence[tuple[Proposal, Ruling]], context: Context
) -> list[Refusal]:
    try:
        return check_meaning(draft, asked, context)
    except BadReply as error:
        done.notes.append(f"The meaning check in round {context.round} could not be used: {error}")
    except CopydeskError as error:
        done.error = error
    return [Refusal(p, NO_ANSWER, "meaning check") for p, _ in asked]


def _make_candidate(done: Repair, draft: Draft, context: Context) -> None:
    done.candidate, refusals = sound_candidate(draft, done.accepted, context)
    _drop(done, refusals)


def _drop(done: Repair, refusals: Sequence[Refusal]) -> None:
    gone = {refusal.proposal.edit.start for refusal in refusals}
    done.accepted = [proposal for proposal in done.accepted if proposal.edit.start not in gone]
    done.refused += refusals


def _must_wait(draft: Draft, earlier: Edit, later: Edit) -> bool:
    """Whether the edits overlap, or the first has settled on "a" or "an" for the second's word.

    Two cuts side by side wait too, if between them they could leave an element with no words.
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


def edit_for(draft: Draft, finding: Finding, change: Rewrite, round: int) -> Edit:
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
        by="rule",
    )
