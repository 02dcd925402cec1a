"""From a draft to the findings that need no model."""

from collections import Counter
from collections.abc import Iterable

from copydesk.article import Draft, Span
from copydesk.core.result import Finding
from copydesk.policy import Policy
from copydesk.rules.hits import Hit, find_hits
from copydesk.rules.pack import load_pack
from copydesk.rules.place import Place
from copydesk.rules.safe_change import safe_change
from copydesk.rules.suppress import Suppressions
from copydesk.rules.voice import load_voice
from copydesk.rules.weigh import chargeable, is_dense, length_scale
from copydesk.scoring.gate import Context
from copydesk.scoring.rubric import STANDARD, charge_once


def find(draft: Draft, context: Context) -> list[Finding]:
    """What the rules and the voice profile charge, less what a person has waived."""
    return charge_once(f for f in _find(draft, context) if not context.waived(draft, f))


def all_matches(draft: Draft, context: Context) -> list[Finding]:
    """Every match, charged or not, so that the fixer can tell which ones an edit added."""
    hits = find_hits(draft, load_pack(context.policy.tells))
    unfixed = (Hit(rule, place._replace(wording=None)) for rule, place in hits)
    return [*find(draft, context), *(to_finding(draft, hit) for hit in unfixed)]


def rule_counts(draft: Draft, policy: Policy) -> Counter[str]:
    """How often each rule matches, before any is weighed.

    A voice profile excuses these as habits, so hard fails and the house's own rules are left out.
    """
    own = {rule.id for rule in policy.tells.rules}
    rules = (hit.rule for hit in find_hits(draft, load_pack(policy.tells)))
    return Counter(rule.id for rule in rules if not rule.hard_fail and rule.id not in own)


def as_charged(draft: Draft, context: Context, findings: Iterable[Finding]) -> list[Finding]:
    """The findings of rules that are turned on, with their points scaled to the draft's length."""
    off, scale = Suppressions(draft), length_scale(draft)
    return [
        finding.model_copy(update={"points": round(finding.points * scale, 2)})
        for finding in findings
        if finding.rule not in context.policy.tells.disable
        and not (finding.span and off.silence(finding.rule, *finding.span))
    ]


def to_finding(draft: Draft, hit: Hit, scale: float = 1) -> Finding:
    """Quote a hit, widened to all that its safe replacement must adjust."""
    rule, change = hit.rule, safe_change(draft, hit.place)
    return draft.finding(
        *(change[:2] if change else _in_source(draft, hit.place)),
        gate="tells",
        rule=rule.id,
        category=rule.category,
        points=round(rule.points * scale, 2),
        why=rule.why,
        fix=rule.fix,
        hard_fail=rule.hard_fail,
        replacement=change.text if change else None,
    )


def _find(draft: Draft, context: Context) -> list[Finding]:
    policy, voice = context.policy, load_voice(context.workspace)
    hits = find_hits(draft, load_pack(policy.tells))
    if (off := Suppressions(draft)).regions:
        hits = [h for h in hits if not off.silence(h.rule.id, *_in_source(draft, h.place))]
    scale, words = length_scale(draft), draft.prose.word_count
    charged = chargeable(hits, words, voice.habits if voice else {})
    off_voice = as_charged(draft, context, voice.off_voice(draft)) if voice else []
    findings = [*(to_finding(draft, hit, scale) for hit in charged), *off_voice]
    if is_dense(charged, words) or STANDARD.score(charge_once(findings)) < policy.tells.bar:
        return findings
    return [*(to_finding(draft, _advice_if_weak(hit), scale) for hit in charged), *off_voice]


def _advice_if_weak(hit: Hit) -> Hit:
    """In a draft that passes, a weak signal or a common idiom gets advice and no edit."""
    rule, place = hit
    return Hit(rule, place._replace(wording=None)) if rule.weak or rule.idiom else hit


def _in_source(draft: Draft, place: Place) -> Span:
    return place.source or draft.prose.to_source(place.start, place.end)
