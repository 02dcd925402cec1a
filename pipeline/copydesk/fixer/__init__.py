"""The fixer: propose new words for quoted findings, guard them, and splice in those that stand.

A finding is answered by its rule's own wording, or else by the model. Every proposal must pass the
guards, and all but a rule's `replacement` also the meaning check. Words that a title or description
repeats are changed in the same way everywhere, or nowhere.
"""

from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from copydesk.article import Draft, Span
from copydesk.article.edits import Splice
from copydesk.article.quotes import Miss, is_prose, locate, twins
from copydesk.article.reading import readable, reading_of
from copydesk.core.errors import BadReply, CopydeskError
from copydesk.core.result import Edit, Finding
from copydesk.fixer.attempts import Attempts, Proposal, Refusal, Repair, grouped
from copydesk.fixer.fitting import as_read, fitted
from copydesk.fixer.guards import Guards, build_candidate, can_be_edited
from copydesk.fixer.prompts import (
    NO_ANSWER,
    ask_about_meaning,
    ask_for_replacements,
    check_meaning,
    sentence_around,
)
from copydesk.scoring.gate import Context
from copydesk.scoring.rubric import in_reading_order

__all__ = [
    "AppliedEdits",
    "Attempts",
    "Proposal",
    "Repair",
    "apply_edits",
    "ask_about_meaning",
    "ask_for_replacements",
    "can_be_edited",
    "edit_for",
    "fitted",
    "grouped",
    "repair",
]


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
    proposals: dict[int, Proposal] = {}
    refused: dict[int, str] = {}
    for index, asked in enumerate(edits):
        span, wording = locate(draft, asked["quote"], asked.get("context")), asked["replacement"]
        if isinstance(span, Miss):
            refused[index] = f"has a quote that {span.value}"
        elif not is_prose(draft, span):
            refused[index] = "quotes code or markup, and not the article's words"
        else:
            finding = draft.finding(*span, gate="judge", rule="edit", category="", why="", fix="")
            edit = edit_for(draft, finding, fitted(draft, *span, wording), context.round)
            edit.by = "model"
            proposals[index] = Proposal(edit, finding, span, wording, group=index)
    done = Repair(draft)
    questions = _guard(done, draft, proposals.values(), context)
    if context.models:
        _check_meaning(done, draft, questions, context)
        if done.error:
            raise done.error
        questions = {start: [] for start in questions}
    reasons = {id(refusal.proposal): refusal.why for refusal in done.refused}
    applied = {id(proposal): questions[proposal.edit.start] for proposal in done.accepted}
    for index, proposal in proposals.items():
        if id(proposal) not in applied:
            refused[index] = reasons.get(id(proposal), "overlaps another edit")
    noticed = {index: found for index, p in proposals.items() if (found := applied.get(id(p)))}
    return AppliedEdits(done.candidate, [p.edit for p in done.accepted], refused, noticed)


def repair(
    draft: Draft, findings: Sequence[Finding], attempts: Attempts, context: Context
) -> Repair:
    """One round of fixing, for findings that do not overlap."""
    done, proposals, rest = Repair(draft), [], []
    for finding in findings:
        assert finding.span
        wording = attempts.rule_wording(finding, has_reader=context.models is not None)
        if wording is None:
            rest.append(finding)
        else:
            proposals.append(_from_rule(draft, finding, wording, context))
    if context.models and rest:
        proposals += _from_model(done, draft, _without_twins(draft, rest), attempts, context)
    questions = _guard(done, draft, proposals, context)
    _check_meaning(done, draft, questions, context)
    return done


def _from_rule(draft: Draft, finding: Finding, source: str, context: Context) -> Proposal:
    quote = finding.span
    assert quote
    edit = edit_for(draft, finding, Splice(*quote, source), context.round)
    wording = as_read(draft, quote, edit).strip() if reading_of(draft, quote.start) else source
    return Proposal(edit, finding, quote, wording, _group(draft, quote))


def _group(draft: Draft, quote: Span) -> Hashable:
    """A key that is equal for a quote and its twins, and for no other quote."""
    return min(others + twins(draft, others[0])) if (others := twins(draft, quote)) else object()


def _without_twins(draft: Draft, findings: Sequence[Finding]) -> list[Finding]:
    """The findings to ask the model about: of those on the same repeated words, only one.

    The one in the body is preferred, as it is shown with its paragraph and markup.
    """
    asked: list[Finding] = []
    covered: list[Span] = []
    for finding in sorted(findings, key=lambda f: bool(draft.layout.field_at(f.start or 0))):
        if finding.span and not any(map(finding.span.overlaps, covered)):
            asked.append(finding)
            covered += twins(draft, finding.span)
    return in_reading_order(asked)


def _check_meaning(
    done: Repair, draft: Draft, questions: dict[int, list[str]], context: Context
) -> None:
    """Drop from `done` each proposal that needs a reader and that the meaning check turns down."""
    leaders = (group[-1] for group in grouped(done.accepted))  # fields come before the body
    if asked := [(p, questions[p.edit.start]) for p in leaders if p.needs_reader]:
        refusals = [Refusal(proposal, NO_ANSWER, "meaning check") for proposal, _ in asked]
        try:
            refusals = check_meaning(draft, asked, context)
        except BadReply as error:
            done.notes.append(
                f"The meaning check in round {context.round} could not be used: {error}"
            )
        except CopydeskError as error:
            done.error = error
        if refusals:
            done.refuse(refusals)
            build_candidate(done, draft, context)


def _from_model(
    done: Repair, draft: Draft, findings: Sequence[Finding], attempts: Attempts, context: Context
) -> list[Proposal]:
    """The model's proposals. The findings that it leaves are added to `done.declined`."""
    try:
        answers = ask_for_replacements(draft, findings, attempts, context)
    except BadReply as error:
        done.notes.append(f"The fixer's reply in round {context.round} could not be used: {error}")
        answers = [None] * len(findings)
    proposals, left = [], []
    for finding, answer in zip(findings, answers, strict=True):
        assert finding.span
        if answer is None or answer.text is None or answer.declined:
            left.append((finding, answer.declined if answer else None))
            continue
        quote = (answer.whole_sentence and sentence_around(draft, finding)) or finding.span
        proposals += _with_twins(draft, finding, quote, answer.text, context)
    for finding, reason in left:
        if not any(finding.span and p.quote.overlaps(finding.span) for p in proposals):
            done.declined += [(f, reason) for f in (finding, *_twin_findings(draft, finding))]
    return proposals


def _twin_findings(draft: Draft, finding: Finding) -> list[Finding]:
    spans = twins(draft, finding.span) if finding.span else []
    return [finding.model_copy(update={**draft.place(*span), "points": 0.0}) for span in spans]


def _with_twins(
    draft: Draft, finding: Finding, quote: Span, wording: str, context: Context
) -> Iterator[Proposal]:
    """The model's wording for the quote, and for each twin that a person has not waived."""
    group, copies = _group(draft, quote), _twin_findings(draft, finding)
    for span in (quote, *twins(draft, quote)):
        twin = next((f for f in copies if f.span and f.span.overlaps(span)), None)
        if span == quote or (twin and not context.waived(draft, twin)):
            answered = twin or finding
            edit = edit_for(draft, answered, fitted(draft, *span, wording), context.round)
            yield Proposal(edit.model_copy(update={"by": "model"}), answered, span, wording, group)


def _guard(
    done: Repair, draft: Draft, proposals: Iterable[Proposal], context: Context
) -> dict[int, list[str]]:
    """Accept or refuse the proposals in `done`. Returns the guards' questions, by edit offset."""
    guards, questions = Guards(draft, context), {}
    refusals = []
    for proposal in sorted(proposals, key=lambda p: (p.edit.start, -p.edit.end)):
        if done.accepted and _must_wait(draft, done.accepted[-1].edit, proposal.edit):
            continue
        ruling = guards.examine(proposal)
        if ruling.objections:
            refusals.append(Refusal(proposal, "; ".join(ruling.objections), fits=ruling.fits))
        else:
            done.accepted.append(proposal)
            questions[proposal.edit.start] = ruling.questions
    done.refuse(refusals)
    build_candidate(done, draft, context)
    return questions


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
        by="rule",
    )
