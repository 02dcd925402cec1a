"""Findings that a person has dismissed, and how to know them again in a changed article.

A waiver is tied to one place: its quote and the words around it. The same phrase elsewhere in the
article is still raised. A waiver of a fact is also tied to the evidence that the person saw.
"""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import takewhile
from operator import eq
from pathlib import Path
from typing import Self
from weakref import WeakKeyDictionary

from pydantic import BaseModel

from copydesk.article import WORD, Draft, Span
from copydesk.core.result import CLAIM_RULES, Dismissal, Edit, Finding, GateName, GateReport, Result
from copydesk.core.text import count, one_line
from copydesk.english.quotes import Folded
from copydesk.policy.workspace import Workspace
from copydesk.scoring.deductions import MODEL_RULE
from copydesk.scoring.gate import SCORING_GATES

_NEIGHBOURS = 12
_REACH = 400
"""Characters in which to look for the neighbours."""
_UNBROKEN = 4
"""This many unchanged words beside a quote identify its place, whatever else has changed."""
_folded = lru_cache(maxsize=2)(Folded)


class Waiver(BaseModel):
    """One dismissed finding. With no quote, it is known by `why`."""

    gate: GateName | None
    rule: str | None
    why: str
    hard_fail: str | None = None
    quote: str | None = None
    start: int = 0
    before: list[str] = []
    """The words before the quote, nearest first."""
    after: list[str] = []
    spared: list[str] = []
    """The rules of findings on the same words that the person saw, and left open."""
    undone: str | None = None
    """The wording of the edit that the person undid, if that is how this was waived."""
    confirms: bool = False
    """Whether the person vouched for a claim, whichever rule doubts it."""
    against: str | None = None
    """The source's words that spoke against the claim when the person dismissed it."""
    unsourced: list[str] = []
    """The claim's figures, dates, names and quotations that were then in no source."""
    corrected: bool = False
    """Whether the person confirmed the claim by writing it, in answer to a doubt."""
    nearest: str | None = None
    """The source's line that stood beside the claim then. None if that was not recorded."""
    sources_changed: bool = False
    """Whether the article's sources have changed since. It is set when the waiver is loaded."""

    @classmethod
    def of(
        cls, flaw: Finding | Edit, text: str, span: Span | None, spared: Sequence[str] = ()
    ) -> Self:
        """Make a waiver for a finding, or for the finding behind an undone edit, at this span."""
        fields = flaw.model_dump(include={"gate", "rule", "why", "hard_fail"})
        waiver = cls(**fields, spared=list(spared))
        if isinstance(flaw, Edit):
            waiver.undone, waiver.nearest = flaw.after, flaw.evidence
        else:
            waiver.nearest, waiver.unsourced = _first_evidence(flaw), flaw.unsourced
            waiver.against = waiver.nearest if flaw.probably_wrong else None
        if span is not None:
            waiver.quote, waiver.start = text[span.start : span.end], span.start
            waiver.before, waiver.after = _neighbours(text, span)
        return waiver

    def locate(self, text: str) -> Span | None:
        """Where the waived words stand now, if they still do."""
        if not (quote := (self.quote or "").strip()):
            return None
        # The exact search is for a quote that is part of a word, or that nobody can see.
        places = {Span(*match.span()) for match in re.finditer(re.escape(quote), text)}
        places.update(_folded(text).find(quote, any_case="all"))
        ranked = [(self._likeness(text, p), -abs(p.start - self.start), p) for p in places]
        likeness, _, best = max(ranked, default=(0, 0, None))
        return best if likeness else None

    def _likeness(self, text: str, place: Span) -> int:
        """How well the words around the place match the waiver's. 0 means a different place."""
        before, after = _neighbours(text, place)
        sides = [before, self.before], [after, self.after]
        unbroken = sum(sum(takewhile(bool, map(eq, now, then))) for now, then in sides)
        shared = sum((Counter(now) & Counter(then)).total() for now, then in sides)
        is_same_place = unbroken >= _UNBROKEN or shared * 2 >= len(self.before + self.after)
        return 1 + unbroken + shared if is_same_place else 0

    def covers(self, finding: Finding, place: Span | None) -> bool:
        """Whether this is the finding that was waived, given where the waiver stands now."""
        is_style = self.gate in SCORING_GATES and finding.gate in SCORING_GATES
        if self.confirms:
            if finding.gate != "facts" or finding.rule not in CLAIM_RULES:
                return False
        elif not is_style and (finding.gate, finding.rule) != (self.gate, self.rule):
            return False
        if finding.gate == "facts" and not self._was_seen(finding):
            return False
        by_one_rule = finding.rule == self.rule != MODEL_RULE
        if (span := finding.span) is None:
            return self.quote is None and by_one_rule and finding.why == self.why
        if finding.hard_fail not in (None, self.hard_fail) and not by_one_rule:
            return False
        if place is None:
            return False
        shared = min(place.end, span.end) - max(place.start, span.start)
        lengths = (place.end - place.start, span.end - span.start)
        if by_one_rule:
            return shared > 0
        if finding.rule in self.spared or finding.replacement is not None:
            return shared == max(lengths)
        # Only one rule is charged for the same words, so waiving it must not expose the next.
        # Half is enough, because a model seldom quotes a flaw the same way twice.
        return shared * 2 >= min(lengths)

    def _was_seen(self, finding: Finding) -> bool:
        """Whether a facts finding has no new evidence since it was waived, so the waiver holds."""
        if self.sources_changed and self.nearest != _first_evidence(finding):
            return False
        if self.undone is not None:  # an edit records no more than the nearest line
            return True
        if finding.probably_wrong:
            return self.against == _first_evidence(finding)
        return self.corrected or set(finding.unsourced) <= set(self.unsourced)


class Waivers:
    """An article's waivers. It remembers the findings that they hid, for `disclose`."""

    def __init__(self, waivers: Iterable[Waiver] = ()) -> None:
        self._waivers = list(waivers)
        self._places: WeakKeyDictionary[Draft, list[Span | None]] = WeakKeyDictionary()
        self._hidden: WeakKeyDictionary[Draft, dict[int, list[Finding]]] = WeakKeyDictionary()

    def cover(self, draft: Draft, finding: Finding) -> bool:
        """Whether a person has dismissed the finding."""
        if draft not in self._places:
            self._places[draft] = [waiver.locate(draft.text) for waiver in self._waivers]
        for number, place in enumerate(self._places[draft]):
            if self._waivers[number].covers(finding, place):
                self._hidden.setdefault(draft, {}).setdefault(number, []).append(finding)
                return True
        return False

    def disclose(self, result: Result, draft: Draft) -> None:
        """Add the waived findings to the result, so that waivers never make an article look clean.

        A gate that would have failed is shown as failed, and the outcome `passed` becomes
        `approved`.
        """
        by_waiver = sorted(self._hidden.get(draft, {}).items())
        hidden = [max(findings, key=_fails_its_gate) for _, findings in by_waiver]
        numbers = [number for number, _ in by_waiver]
        confirmed = [f for f, n in zip(hidden, numbers, strict=True) if self._waivers[n].confirms]
        for name, gate in result.gates.items():
            own = [finding for finding in hidden if finding.gate == name]
            _mark(gate, own, sum(finding.gate == name for finding in confirmed))
        result.notes += map(_note, hidden, (self._waivers[number] for number in numbers))
        result.dismissed = self._dismissals(draft, numbers)
        if result.outcome == "passed" and any(map(_fails_its_gate, hidden)):
            result.outcome = "approved"

    def _dismissals(self, draft: Draft, used: Sequence[int]) -> list[Dismissal]:
        """Return the waivers to list in the result, once for each rule and place.

        A waiver is listed if its quote is still in the draft. One for a fact, or with no quote,
        must also have hidden a finding (`used`).
        """
        found: list[tuple[Waiver, Span | None]] = []
        for number, waiver in enumerate(self._waivers):
            span = waiver.locate(draft.text)
            same = (at for other, at in found if at and other.rule == waiver.rule)
            if waiver.gate == "facts" and number not in used:  # it may have lapsed
                continue
            if not any(map(span.overlaps, same)) if span else number in used:
                found.append((waiver, span))
        return [
            Dismissal(
                **waiver.model_dump(include={"gate", "rule", "why", "undone", "confirms"}),
                **({"quote": draft.text[slice(*span)], **span._asdict()} if span else {}),
            )
            for waiver, span in sorted(found, key=lambda pair: pair[1] or ())
        ]


def waiver_mark(workspace: Workspace) -> Path:
    """A file that exists once anything is waived. Without it, `check` need not open the store."""
    return workspace.state / "has-waivers"


def _first_evidence(claim: Finding) -> str:
    return claim.evidence[0].quote if claim.evidence else ""


def _fails_its_gate(finding: Finding) -> bool:
    """Whether the finding fails a check outright, where others only cost points."""
    is_gating = finding.gate not in SCORING_GATES or finding.needs_person == "house_check"
    return is_gating or finding.hard_fail is not None


def _mark(gate: GateReport, hidden: Sequence[Finding], confirmed: int) -> None:
    """Add the waived findings to the gate's report, and fail it if one would have."""
    if not hidden:
        return
    gate.metrics["waived"] = len(hidden)
    totals = (("confirmed", confirmed, "claim"), ("waived", len(hidden) - confirmed, "finding"))
    what = " and ".join(f"{verb} {count(total, noun)}" for verb, total, noun in totals if total)
    if overruled := any(map(_fails_its_gate, hidden)):
        gate.metrics["overruled"] = True
    if overruled and gate.status == "passed":
        gate.status = "failed"
        gate.detail = f"overruled by a person, who {what} ({gate.detail})"
    else:
        gate.detail += f"; a person {what}"


def _note(finding: Finding, waiver: Waiver) -> str:
    where = f"{'in' if finding.place else 'on'} {finding.where}"
    words = f" “{one_line(finding.quote.strip(), 80)}” {where}" if finding.quote else ""
    if waiver.confirms:
        return f"A person confirmed{words}."
    how = "" if waiver.undone is None else ", by undoing its edit"
    return f"A person waived{words or ' this'}{how}: {finding.why}"


def _neighbours(text: str, span: Span) -> tuple[list[str], list[str]]:
    before = WORD.findall(text[max(0, span.start - _REACH) : span.start].casefold())
    after = WORD.findall(text[span.end : span.end + _REACH].casefold())
    return before[::-1][:_NEIGHBOURS], after[:_NEIGHBOURS]
