"""From a draft to the findings that need no model."""

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path

from copydesk.article import Draft, Span, Spans
from copydesk.core.result import Finding
from copydesk.policy import Policy
from copydesk.policy.workspace import Workspace
from copydesk.rules.hits import Hit, find_hits
from copydesk.rules.pack import Pack, built_in, load_pack, pack_of
from copydesk.rules.place import Place
from copydesk.rules.safe_change import safe_change
from copydesk.rules.suggestions import with_suggestions
from copydesk.rules.suppress import Suppressions
from copydesk.rules.voice import load_voice, voice_file
from copydesk.rules.weigh import chargeable, length_of, one_per_place, price, scale_for
from copydesk.scoring.gate import Context
from copydesk.scoring.rubric import STANDARD, charge_once

DENSE_RATE = 50.0
"""The points charged per 1,000 words from which weak signals are edited, pass or fail."""


def find(draft: Draft, context: Context) -> list[Finding]:
    """What the rules and the voice profile charge, less what a person has waived."""
    return charge_once(f for f in _find(draft, context) if not context.waived(draft, f))


def breaches(draft: Draft, context: Context) -> list[Finding]:
    """The matches of rules that must hold, at no points, less what a person has waived."""
    hits, _ = _read(draft, pack_of(context.workspace))
    found = (to_finding(draft, hit) for hit in hits if hit.rule.required)
    return [finding for finding in found if not context.waived(draft, finding)]


def slips_at_full_price(findings: Iterable[Finding]) -> list[Finding]:
    """The proofreading findings among these, as they would cost in a short article."""
    points = {name: rule.points for name, rule in built_in().items() if rule.slip}
    return [f.model_copy(update={"points": points[f.rule]}) for f in findings if f.rule in points]


def all_matches(draft: Draft, context: Context) -> list[Finding]:
    """Every match, charged or not, so that the fixer can tell which ones an edit added."""
    hits, _ = _read(draft, pack_of(context.workspace))
    unfixed = (Hit(rule, place._replace(wording=None)) for rule, place in hits)
    return [*find(draft, context), *(to_finding(draft, hit) for hit in unfixed)]


def rule_files(workspace: Workspace) -> list[Path]:
    """The voice profile and the term list."""
    terms = workspace.policy.tells.terms
    return [voice_file(workspace), *([workspace.root / terms] if terms else [])]


def rule_counts(draft: Draft, policy: Policy) -> Counter[str]:
    """How often each rule matches that a voice profile may excuse as a habit."""
    hits = find_hits(draft, load_pack(policy.tells))
    return Counter(hit.rule.id for hit in hits if hit.rule.habit)


def scale_of(draft: Draft, context: Context) -> float:
    """The share of its rule's points that a finding costs in this draft."""
    return scale_for(_read(draft, pack_of(context.workspace))[1])


def as_charged(draft: Draft, context: Context, findings: Iterable[Finding]) -> list[Finding]:
    """The findings of rules that are turned on, with their points scaled to the draft's length."""
    off, (_, words) = Suppressions(draft), _read(draft, pack_of(context.workspace))
    return [
        finding.model_copy(update={"points": price(finding.points, words)})
        for finding in findings
        if finding.rule not in context.policy.tells.disable
        and not (finding.span and off.silence(finding.rule, *finding.span))
    ]


def to_finding(draft: Draft, hit: Hit, points: float = 0) -> Finding:
    """Quote a hit, widened to all that its wording must adjust."""
    rule, change = hit.rule, safe_change(draft, hit.place)
    wording = change.text if change else None
    return draft.finding(
        *(change[:2] if change else _in_source(draft, hit.place)),
        gate="tells",
        rule=rule.id,
        category=rule.category,
        points=points,
        why=hit.place.why or rule.why,
        fix=rule.fix,
        hard_fail=rule.hard_fail,
        needs_person="nothing_fixable" if rule.for_a_person else None,
        replacement=wording if hit.place.certain else None,
        suggestion=None if hit.place.certain else wording,
    )


@lru_cache(maxsize=2)  # the tells gate, the judge and the fixer each ask in turn
def _read(draft: Draft, pack: Pack) -> tuple[list[Hit], int]:
    """The hits that no comment silences, and the length by which they are priced."""
    hits = find_hits(draft, pack)
    if (off := Suppressions(draft)).regions:
        hits = [h for h in hits if not off.silence(h.rule.id, *_in_source(draft, h.place))]
    return hits, length_of(draft, hits)


def _find(draft: Draft, context: Context) -> list[Finding]:
    policy, voice = context.policy, load_voice(context.workspace)
    hits, words = _read(draft, pack_of(context.workspace))
    counted, covered = one_per_place(hits)
    charged = chargeable(counted, draft.prose.text, words, voice.habits if voice else {})
    inside = _still_fixable(covered, counted, charged)
    charged = with_suggestions(draft, charged, hits)
    findings = [to_finding(draft, hit, price(hit.rule.points, words)) for hit in charged]
    if voice:
        strays = voice.off_voice(draft, Spans(hit.place.extent for hit in charged))
        findings += as_charged(draft, context, strays)
    extras = [to_finding(draft, hit) for hit in inside]
    is_dense = (
        sum(hit.rule.points for hit in charged if not hit.rule.slip) >= DENSE_RATE * words / 1000
    )
    if not is_dense and STANDARD.score(charge_once(findings)) >= policy.tells.bar:
        mild = {hit.rule.id for hit in hits if hit.rule.weak or hit.rule.idiom}
        findings = [_only_offered(f) if f.rule in mild else f for f in findings]
        extras = [f for f in extras if f.rule not in mild]
    return findings + [f for f in extras if f.replacement is not None]


def _still_fixable(covered: list[Hit], counted: list[Hit], charged: list[Hit]) -> list[Hit]:
    """The hits inside a charged one that have a fix. They are shown at no points."""
    ids = set(map(id, charged))
    paid = Spans(hit.place.extent for hit in charged)
    free = Spans(hit.place.extent for hit in counted if id(hit) not in ids)
    return [
        hit
        for hit in covered
        if hit.place.wording is not None
        and paid.overlaps(*hit.place.extent)
        and not free.overlaps(*hit.place.extent)
    ]


def _only_offered(finding: Finding) -> Finding:
    """In a draft that passes, the fix for a weak signal or a common idiom is left to a person."""
    if finding.replacement is None:
        return finding
    return finding.model_copy(update={"replacement": None, "suggestion": finding.replacement})


def _in_source(draft: Draft, place: Place) -> Span:
    return place.source or draft.prose.to_source(place.start, place.end)
