"""The revision loop. It does no I/O of its own: its steps are handed to it.

Round 0 grades the draft. Each later round asks the fixer about the best version's findings, keeps
the edits that fit within `loop.max_changed`, and grades the candidate that they make. A candidate
that ranks higher becomes the best version; any other is discarded, and the fixer is told what it
tried. A version that passes gets only the rules' own wordings. No text is graded twice, and a fault
that is found in unchanged words counts against both versions, so luck decides nothing.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field

from copydesk.article import Draft, Span, Spans
from copydesk.article.edits import OffsetMap, splice, words_changed
from copydesk.article.quotes import find_again
from copydesk.article.reading import readable
from copydesk.core.errors import CopydeskError, LimitReached
from copydesk.core.result import Edit, Finding, Outcome, Reason, RefusedEdit, Round
from copydesk.fixer import Repair
from copydesk.fixer.attempts import Attempts, Proposal, Refusal, grouped
from copydesk.fixer.guards import can_be_edited
from copydesk.policy.runs import LoopPolicy
from copydesk.scoring.deductions import MODEL_RULE
from copydesk.scoring.rubric import in_reading_order, without_overlaps
from copydesk.scoring.verdict import Verdict, error_reason

_FRUITLESS_ROUNDS = 2
_NOT_MENDED = ("nothing_fixable", "no_progress")
_NO_GAIN = "did not raise the score"
_FOUND_LATE = "Round {} found a hard fail in unchanged words, so the earlier versions score 0 too."


@dataclass(frozen=True)
class Steps:
    """The loop's ways to grade, to fix and to report. Each is told the round's number."""

    grade: Callable[[Draft, int], Verdict]
    fix: Callable[[Draft, Sequence[Finding], Attempts, int], Repair]
    record: Callable[[Round, Verdict | None], None]
    can_rewrite: bool
    """Whether the fixer can answer a finding that has no replacement of its own."""


@dataclass
class Revision:
    """The best version so far, with the rounds that led to it."""

    best: Verdict
    outcome: Outcome = "halted"
    reasons: list[Reason] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)
    """The open findings, each with the fixer's note and unapplied wording, if it has any."""
    rounds: list[Round] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    errors: list[CopydeskError] = field(default_factory=list)

    @property
    def scores(self) -> list[float | None]:
        """The best version's score after each round."""
        scores: list[float | None] = []
        for round in self.rounds:
            scores.append(round.score if round.kept else scores[-1])
        return scores

    @property
    def edits(self) -> list[Edit]:
        """The edits that lead from the draft to the best version."""
        return [edit for round in self.rounds if round.kept for edit in round.edits]


def revise(draft: Draft, steps: Steps, limits: LoopPolicy) -> Revision:
    """Grade, fix and grade again, keeping the best version, until it passes or must halt."""
    return _Loop(draft, steps, limits).run()


def grade_choices(draft: Draft, edits: Sequence[Edit], steps: Steps) -> Revision:
    """Grade the draft with a person's chosen edits, and add none that they have not seen."""
    best = steps.grade(draft.with_edits(edits), 0)
    round = Round(round=0, score=best.score, kept=True, edits=list(edits))
    steps.record(round, best)
    revision = Revision(best, "passed", findings=best.findings, rounds=[round], notes=best.notes)
    if best.interruptions or not best.passes:
        revision.outcome = "error" if best.errors else "halted"
        under = Reason(code="nothing_fixable", message="the text as reviewed is under the bar")
        revision.reasons = best.reasons() or [under]
    return revision


class _Loop:
    def __init__(self, draft: Draft, steps: Steps, limits: LoopPolicy) -> None:
        self.steps, self.limits = steps, limits
        self.words_left = limits.max_changed * draft.prose.word_count
        self.graded = {draft.text}
        self.attempts = Attempts()
        self.hard_fails: list[tuple[Finding, bool]] = []
        """A model's hard fails, and whether each stood in the author's own words."""
        self.found_later: list[Finding] = []
        """Deductions found in a discarded candidate, whose words are also in the best version."""
        self.fruitless = 0
        self.revision = Revision(self.grade(draft, 0))

    @property
    def best(self) -> Verdict:
        return self.revision.best

    def run(self) -> Revision:
        stop = self.log(Round(round=0, score=self.best.score, kept=True), self.best)
        polished = False
        while not stop and not (self.best.passes and polished and self.fruitless):
            polished |= self.best.passes
            todo = self.worklist()
            stop = self.reason_to_stop(todo) or self.play_round(todo)
        return self.conclude(stop)

    def reason_to_stop(self, todo: list[Finding]) -> list[Reason]:
        causes = self.attempts.summary(self.best.findings)
        because = f": {causes}" if causes else ""
        if self.fruitless >= _FRUITLESS_ROUNDS:
            message = f"two rounds in a row gained nothing{because}"
            return [Reason(code="no_progress", message=message)]
        if not todo:
            message = f"nothing that is left can be fixed here{because}"
            return [Reason(code="nothing_fixable", message=message)]
        if len(self.revision.rounds) > self.limits.max_rounds:
            return [_limit(f"loop.max_rounds ({self.limits.max_rounds}) was reached")]
        return []

    def has_wording(self, finding: Finding) -> bool:
        return self.attempts.rule_wording(finding, has_reader=self.steps.can_rewrite) is not None

    def worklist(self) -> list[Finding]:
        """What to fix next. Findings that the judge's runs agree on come before the rest."""
        if self.best.passes:
            return self.fixable(filter(self.has_wording, self.best.findings))
        gates = self.best.gates.values()
        agreed = [
            f for gate in gates for f in (gate.findings if gate.agreed is None else gate.agreed)
        ]
        todo = self.fixable([*agreed, *self.found_later])
        if all(self.attempts.was_refused(finding) for finding in todo):
            return self.fixable([*todo, *(f for gate in gates for f in gate.findings)])
        return todo

    def fixable(self, findings: Iterable[Finding]) -> list[Finding]:
        """Return the findings that can be fixed this round, with no two overlapping.

        In an overlap, a finding whose earlier fix was refused gives way to the other.
        """
        ready: list[Finding] = []
        stuck: list[Finding] = []
        for finding in findings:
            safe = self.has_wording(finding)
            may_ask = finding.hard_fail or not self.attempts.is_given_up(finding)
            can_answer = safe or (self.steps.can_rewrite and may_ask)
            if can_answer and can_be_edited(self.best.draft, finding):
                # A hard fail never yields: a small edit inside its quote would hide it.
                keeps_turn = safe or finding.hard_fail or not self.attempts.was_refused(finding)
                (ready if keeps_turn else stuck).append(finding)
        ready = without_overlaps(ready, _precedence)
        stuck = without_overlaps((f for f in stuck if not any(map(f.overlaps, ready))), _precedence)
        todo = in_reading_order([*ready, *stuck])
        return [f for f in todo if self.has_wording(f) or not self.attempts.is_given_up(f)]

    def play_round(self, todo: list[Finding]) -> list[Reason]:
        """Fix these findings and grade the result. Returns the reasons to stop, if any."""
        number, start = len(self.revision.rounds), self.best
        try:
            repair = self.steps.fix(start.draft, todo, self.attempts, number)
        except CopydeskError as error:
            self.revision.errors.append(error)
            return [error_reason(error, "fixer")]
        self.revision.notes += repair.notes
        affordable = self.affordable(repair.accepted)
        groups = {proposal.group for proposal in affordable}
        too_long = [proposal for proposal in repair.accepted if proposal.group not in groups]
        self.note_unused(too_long, "changes more words than loop.max_changed has left")
        if repair.accepted and not affordable:
            share = f"{self.limits.max_changed:.0%} of the words"
            return [_limit(f"another edit would change more than {share} (loop.max_changed)")]

        proposals, text = self.untried(affordable)
        edits = [proposal.edit for proposal in proposals]
        refused = [
            RefusedEdit(**r.proposal.edit.model_dump(), refusal=r.why) for r in repair.refused
        ]
        round = Round(round=number, score=None, kept=False, edits=edits, refused=refused)
        if repair.error:
            self.revision.errors.append(repair.error)
            round.edits = []
            self.log(round, None)
            return [error_reason(repair.error, "meaning check")]
        if not edits:
            self.note_unused(affordable, _NO_GAIN)
            self.fruitless += 1
            return self.log(round, None)
        same = text == repair.candidate.text  # then it is already parsed
        candidate = self.grade(repair.candidate if same else start.draft.with_edits(edits), number)
        candidate = self.share_faults(candidate, edits)
        round.score, round.kept = candidate.score, self.is_better(candidate)
        if round.kept:
            self.keep(candidate, edits)
        else:
            self.discard(candidate, proposals)
        return self.log(round, candidate)

    def affordable(self, proposals: list[Proposal]) -> list[Proposal]:
        """The most valuable edits that fit within the share of words that may change."""
        chosen, left = [], self.words_left
        for group in grouped(sorted(proposals, key=_weight)):
            if (cost := sum(self._words_changed(proposal.edit) for proposal in group)) <= left:
                chosen += group
                left -= cost
        return chosen

    def _words_changed(self, edit: Edit) -> int:
        draft = self.best.draft
        return words_changed(readable(draft, edit.before), readable(draft, edit.after))

    def untried(self, proposals: list[Proposal]) -> tuple[list[Proposal], str]:
        """Halve the edits until they make a text that has not been graded yet."""
        while True:
            text = splice(self.best.draft.text, (proposal.edit for proposal in proposals))
            if text not in self.graded or not proposals:
                return sorted(proposals, key=lambda proposal: proposal.edit.start), text
            groups = grouped(proposals)
            proposals = [p for group in groups[: len(groups) // 2] for p in group]

    def grade(self, draft: Draft, number: int) -> Verdict:
        self.graded.add(draft.text)
        verdict = self.steps.grade(draft, number)
        # Rules find their own hard fails again every time; a model may not.
        found = (f for gate in verdict.gates.values() for f in gate.findings)
        hard = (f for f in found if f.hard_fail and f.rule == MODEL_RULE)
        self.hard_fails += [(finding, can_be_edited(draft, finding)) for finding in hard]
        return self.with_hard_fails(verdict)

    def share_faults(self, candidate: Verdict, edits: list[Edit]) -> Verdict:
        """Copy faults in unedited words between the candidate and the best version.

        Then neither ranks higher just because its grading missed one. Returns the candidate.
        """
        best, prose, offsets = self.best, self.best.draft.prose, OffsetMap(edits)
        corrections = (prose.from_source(e.start, e.end) for e in edits if e.gate == "facts")
        corrected = Spans(
            prose.to_source(*s) for c in corrections for s in prose.sentences_over(*c)
        )
        found = [*candidate.fact_faults, *candidate.contradictions]
        found_late = _carried(found, best.draft, offsets.back_intact)
        # A correction may settle a fault in its sentence, or a contradiction. A style edit cannot.
        faults = [*best.fact_faults, *(() if any(corrected) else best.contradictions)]
        uncorrected = (f for f in faults if f.span and not corrected.overlaps(*f.span))
        still_there = _carried(uncorrected, candidate.draft, offsets.forward_intact)
        self.revision.best = self.with_hard_fails(best.with_faults(found_late))
        if self.best.score != best.score:
            for earlier in self.revision.rounds:
                earlier.score = self.best.score
            self.revision.notes.append(_FOUND_LATE.format(len(self.revision.rounds)))
        # With no model the verdict is the same every time, so a fault that has gone was mended.
        return candidate.with_faults(still_there) if self.steps.can_rewrite else candidate

    def with_hard_fails(self, version: Verdict) -> Verdict:
        """The version, with each earlier hard fail of a model's whose quote is still in it."""
        draft, held = version.draft, []
        for finding, own_words in self.hard_fails:
            for span in find_again(draft, finding.quote or ""):
                copy = finding.model_copy(update={**draft.place(*span), "points": 0.0})
                if not own_words or can_be_edited(draft, copy):  # not an echo in speech or code
                    held.append(copy)
        return version.with_faults(held)

    def is_better(self, candidate: Verdict) -> bool:
        if candidate.errors or (self.best.passes and not candidate.passes):
            return False
        return candidate.rank() > self.best.rank()

    def keep(self, candidate: Verdict, edits: list[Edit]) -> None:
        self.revision.best = candidate
        self.attempts.note_kept(edits)
        self.words_left -= sum(map(self._words_changed, edits))
        self.found_later, self.fruitless = [], 0

    def discard(self, candidate: Verdict, proposals: list[Proposal]) -> None:
        self.fruitless += 1
        self.note_unused(proposals, _NO_GAIN)
        offsets = OffsetMap(proposal.edit for proposal in proposals)
        agreed = (f for gate in candidate.gates.values() for f in gate.agreed or ())
        self.found_later += _carried(agreed, self.best.draft, offsets.back_intact)

    def note_unused(self, proposals: list[Proposal], why: str) -> None:
        self.attempts.note_refused(Refusal(proposal, why, "score") for proposal in proposals)

    def log(self, round: Round, version: Verdict | None) -> list[Reason]:
        """Record the round and any version that it graded. Returns the reasons to stop at once."""
        self.revision.rounds.append(round)
        self.steps.record(round, version)
        self.revision.errors += version.errors.values() if version else ()
        return version.interruptions if version else []

    def conclude(self, stop: list[Reason]) -> Revision:
        revision, verdict = self.revision, self.best
        revision.notes += verdict.notes
        revision.findings = [self.attempts.explained(f, verdict.draft) for f in verdict.findings]
        if verdict.passes and not any(reason.code == "unquoted_deduction" for reason in stop):
            revision.outcome = "passed"
            if revision.errors:
                revision.notes.append(f"A last round of safe fixes was given up: {stop[0].message}")
            return revision
        if any(not isinstance(error, LimitReached) for error in revision.errors):
            revision.outcome = "error"
        standing = verdict.reasons()
        if standing and not verdict.needs_rewriting:
            stop = [reason for reason in stop if reason.code not in _NOT_MENDED]
        revision.reasons = list({(r.code, r.message): r for r in (*stop, *standing)}.values())
        return revision


def _carried(
    findings: Iterable[Finding], to: Draft, follow: Callable[[Span], Span | None]
) -> list[Finding]:
    """Map findings to their offsets in another version, dropping any whose words were edited."""
    places = ((finding, finding.span and follow(finding.span)) for finding in findings)
    return [finding.model_copy(update=to.place(*span)) for finding, span in places if span]


def _precedence(finding: Finding) -> tuple[bool, bool, int]:
    """Which of two overlapping findings to fix: a hard fail, then a fact, then the longer quote."""
    return finding.hard_fail is None, finding.gate != "facts", -len(finding.quote or "")


def _weight(proposal: Proposal) -> tuple[bool, bool, float]:
    """Sorts the most valuable edit first: a hard fail, a fact or required fix, then by points."""
    finding = proposal.finding
    is_optional = finding.gate != "facts" and not finding.blocking
    return finding.hard_fail is None, is_optional, -finding.points


def _limit(message: str) -> Reason:
    return Reason(code="limit", message=message)
