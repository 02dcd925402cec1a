"""Proposed and refused edits, and a run's record of failed wordings so that none is retried."""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from typing import Literal, NamedTuple

from copydesk.article import Draft, Span
from copydesk.article.edits import OffsetMap
from copydesk.core.result import Edit, Finding
from copydesk.core.text import count

_MOST_TRIES = 3
"""Asked again and again about the same words, a model starts to write filler."""
_MOST_REWRITES = 2

Cause = Literal["guards", "meaning check", "fixer", "score"]
"""What kept a finding from being mended."""
_CAUSES: list[tuple[Cause, str, str]] = [
    ("guards", "refused", "edit"),
    ("meaning check", "turned down", "edit"),
    ("fixer", "had no wording for", "finding"),
]


class Proposal(NamedTuple):
    """An edit, and the finding that it answers."""

    edit: Edit
    finding: Finding
    quote: Span
    """What `wording` replaces: the finding's quote, or its whole sentence."""
    wording: str
    """The new words, unescaped. The edit may also adjust an "a" or a comma beside them."""
    group: Hashable
    """Shared by the proposals for a quote and its twins, which stand or fall together."""
    questions: Sequence[str] = ()
    """What the guards saw that may be a change of meaning, such as a dropped "not"."""

    @property
    def needs_reader(self) -> bool:
        """Whether it needs the meaning check. Only a rule's `replacement` does not."""
        return self.edit.by == "model" or self.edit.after != self.finding.replacement


def grouped(proposals: Iterable[Proposal]) -> list[list[Proposal]]:
    """The proposals, with those that make one change to a title and its twins kept together."""
    groups: dict[Hashable, list[Proposal]] = {}
    for proposal in proposals:
        groups.setdefault(proposal.group, []).append(proposal)
    return list(groups.values())


class Refusal(NamedTuple):
    """A proposal that was not applied."""

    proposal: Proposal
    why: str
    """Completes "It ..."."""
    cause: Cause = "guards"
    fits: bool = True
    """False if it would break the sentence or the file, and so is not offered to a person."""


class _Attempt(NamedTuple):
    place: Span
    """The finding's quote."""
    cause: Cause
    why: str
    by_model: bool = True
    wording: str | None = None
    quote: Span | None = None
    """What the wording replaces, if it is worth offering to a person."""
    is_final: bool = False
    """True if the fixer declined with a reason, so that asking again is pointless."""


class Attempts:
    """One run's wordings that were not kept, and the spans that a model has already rewritten.

    Every span is in the best version's text, and moves when a round's edits are kept.
    """

    def __init__(self) -> None:
        self._attempts: list[_Attempt] = []
        self._rewritten: list[tuple[Span, int]] = []

    def rule_wording(self, finding: Finding, *, has_reader: bool) -> str | None:
        """The finding's replacement or suggestion, if the next attempt should use it.

        A suggestion needs a model to check it, and gets one try; after that the fixer is asked.
        """
        if finding.gate == "facts":
            return None
        if finding.replacement is not None:
            is_refused = any(a.cause == "guards" and not a.by_model for a in self._at(finding))
            return None if is_refused else finding.replacement
        return finding.suggestion if has_reader and not self._at(finding) else None

    def was_refused(self, finding: Finding) -> bool:
        """Whether some wording for the finding was turned down, or the fixer had none."""
        return any(attempt.cause != "score" for attempt in self._at(finding))

    def is_given_up(self, finding: Finding) -> bool:
        """Whether the fixer declined the finding, or reached its limit of tries or rewrites."""
        tries = [attempt for attempt in self._at(finding) if attempt.by_model]
        is_spent = len(tries) >= _MOST_TRIES or any(attempt.is_final for attempt in tries)
        return is_spent or self._times_rewritten(finding.span) >= _MOST_REWRITES

    def tried(self, finding: Finding) -> list[str]:
        """The wordings that failed for the finding, each with its reason."""
        return [_described(attempt) for attempt in self._at(finding)]

    def note_refused(self, refusals: Iterable[Refusal]) -> None:
        """Remember wordings that were turned down, or that the loop did not keep."""
        for (edit, finding, quote, wording, *_), why, cause, fits in refusals:
            assert finding.span
            by_model, offered = edit.by == "model", quote if fits else None
            self._attempts.append(_Attempt(finding.span, cause, why, by_model, wording, offered))

    def note_declined(self, place: Span, reason: str | None) -> None:
        """Remember that the fixer had no wording for a quote, with its reason if it gave one."""
        why = reason or "it gave no usable answer"
        self._attempts.append(_Attempt(place, "fixer", why, is_final=bool(reason)))

    def note_kept(self, edits: Sequence[Edit]) -> None:
        """Update the stored spans after edits are kept, and drop attempts on words that changed."""
        offsets = OffsetMap(edits)
        follow = offsets.forward_intact
        rewritten = [
            (new, 1 + self._times_rewritten(Span(edit.start, edit.end)))
            for edit, new in zip(edits, offsets.new, strict=True)
            if edit.by == "model" and not set(edit.after.split()) <= set(edit.before.split())
        ]
        moved = ((follow(span), times) for span, times in self._rewritten)
        self._rewritten = [*rewritten, *((span, times) for span, times in moved if span)]
        self._attempts = [
            a._replace(place=place, quote=a.quote and follow(a.quote))
            for a in self._attempts
            if (place := _untouched_part(a.place, offsets))
        ]

    def explained(self, finding: Finding, draft: Draft) -> Finding:
        """Return the finding with a note on why it is unfixed, and any wording worth offering."""
        if self._times_rewritten(finding.span) >= _MOST_REWRITES:
            note = f"These words were rewritten {_MOST_REWRITES} times, and are still charged."
            return finding.model_copy(update={"fixer_note": note, "needs_person": "no_progress"})
        if (attempt := self._best_for(finding)) is None:
            return finding
        if attempt.quote is None or attempt.wording is None:
            note = f"The fixer could not mend this: {_described(attempt).rstrip('.')}."
            return finding.model_copy(update={"fixer_note": note})
        note = f"Not applied, since it {attempt.why.rstrip('.')}."
        offer = {"suggestion": attempt.wording, "fixer_note": note}
        return finding.model_copy(update={**draft.place(*attempt.quote), **offer})

    def summary(self, findings: Iterable[Finding]) -> str:
        """What kept these findings open, in a few words; nothing if they were never tried."""
        causes = Counter(a.cause for finding in findings if (a := self._best_for(finding)))
        return ", and ".join(
            f"the {cause} {verb} {count(causes[cause], noun)}"
            for cause, verb, noun in _CAUSES
            if causes[cause]
        )

    def _best_for(self, finding: Finding) -> _Attempt | None:
        """The latest attempt, preferring one that can be offered and that no guard refused."""
        attempts = reversed(self._at(finding))
        return max(attempts, key=lambda a: (bool(a.quote), a.cause != "guards"), default=None)

    def _at(self, finding: Finding) -> list[_Attempt]:
        span = finding.span
        return [a for a in self._attempts if span and _mostly_shared(span, a.place)]

    def _times_rewritten(self, span: Span | None) -> int:
        return max(
            (times for at, times in self._rewritten if span and span.overlaps(at)), default=0
        )


def _described(attempt: _Attempt) -> str:
    if attempt.wording is None:
        return attempt.why
    return f"“{attempt.wording}” {attempt.why}" if attempt.wording else f"a cut {attempt.why}"


def _untouched_part(span: Span, offsets: OffsetMap) -> Span | None:
    """Return where the span is after the edits, trimming any end that an edit overlapped.

    Returns None if that trims more than a quarter, or if an edit falls inside the span.
    """
    start, end = span
    for old in offsets.old:
        start = old.end if old.start <= start < old.end else start
        end = old.start if old.start < end <= old.end else end
    rest = Span(start, end)
    return offsets.forward_intact(rest) if _mostly_shared(span, rest) else None


def _mostly_shared(one: Span, other: Span) -> bool:
    """Whether the overlap is at least 3/4 of the longer span. A judge's quotes of one flaw vary."""
    shared = min(one.end, other.end) - max(one.start, other.start)
    return shared * 4 >= 3 * max(one.end - one.start, other.end - other.start)
