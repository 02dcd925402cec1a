"""From a draft to the findings that need no model."""

from collections import Counter
from collections.abc import Iterable
from weakref import WeakKeyDictionary

from copydesk.article import Draft, Span
from copydesk.core.result import Finding
from copydesk.policy import Policy
from copydesk.policy.tells import TellsPolicy
from copydesk.rules.hits import Hit, find_hits
from copydesk.rules.pack import load_pack
from copydesk.rules.place import Place
from copydesk.rules.safe_change import safe_change
from copydesk.rules.suppress import Suppressions
from copydesk.rules.voice import Voice, load_voice
from copydesk.rules.weigh import chargeable, is_dense, length_scale
from copydesk.scoring.gate import Context
from copydesk.scoring.rubric import STANDARD, charge_once

# The gate, the judge and the fixer's guard all ask about the same draft.
_found: WeakKeyDictionary[Draft, tuple[TellsPolicy, Voice | None, list[Finding]]] = (
    WeakKeyDictionary()
)


def find(draft: Draft, context: Context) -> list[Finding]:
    """What the rules and the voice profile charge, less what a person has waived."""
    settings, voice = context.policy.tells, load_voice(context.workspace)
    known = _found.get(draft)
    if not known or known[0] != settings or known[1] is not voice:
        known = _found[draft] = settings, voice, _find(draft, context.policy, voice)
    return charge_once(finding for finding in known[2] if not context.waived(draft, finding))


def all_matches(draft: Draft, context: Context) -> list[Finding]:
    """Every match, charged or not. An edit that only uncovers one has not brought it in."""
    hits = find_hits(draft, load_pack(context.policy.tells))
    unfixed = (Hit(rule, place._replace(wording=None)) for rule, place in hits)
    return [*find(draft, context), *(to_finding(draft, hit) for hit in unfixed)]


def rule_counts(draft: Draft, policy: Policy) -> Counter[str]:
    """How often each rule matches, before any is weighed.

    Hard fails are nobody's habit, and a house that writes a rule means it to be charged.
    """
    own = {rule.id for rule in policy.tells.rules}
    rules = (hit.rule for hit in find_hits(draft, load_pack(policy.tells)))
    return Counter(rule.id for rule in rules if not rule.hard_fail and rule.id not in own)


def switched_on(draft: Draft, policy: Policy, findings: Iterable[Finding]) -> list[Finding]:
    """The findings whose rule neither the policy nor a comment in the article turns off."""
    off = Suppressions(draft)
    return [
        finding
        for finding in findings
        if finding.rule not in policy.tells.disable
        and not off.silence(finding.rule, finding.start or 0, finding.end or 0)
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


def _find(draft: Draft, policy: Policy, voice: Voice | None) -> list[Finding]:
    hits = find_hits(draft, load_pack(policy.tells))
    if (off := Suppressions(draft)).regions:
        hits = [h for h in hits if not off.silence(h.rule.id, *_in_source(draft, h.place))]
    scale, words = length_scale(draft), draft.prose.word_count
    charged = chargeable(hits, words, voice.habits if voice else {})
    strays = [
        stray.model_copy(update={"points": round(stray.points * scale, 2)})
        for stray in (switched_on(draft, policy, voice.strays(draft)) if voice else [])
    ]
    findings = [*(to_finding(draft, hit, scale) for hit in charged), *strays]
    if is_dense(charged, words) or STANDARD.score(charge_once(findings)) < policy.tells.bar:
        return findings
    return [*(to_finding(draft, _if_blatant(hit), scale) for hit in charged), *strays]


def _if_blatant(hit: Hit) -> Hit:
    """In a draft that passes, what any writer might have written gets advice and no edit."""
    rule, place = hit
    return Hit(rule, place._replace(wording=None)) if rule.weak or rule.idiom else hit


def _in_source(draft: Draft, place: Place) -> Span:
    return place.source or draft.prose.to_source(place.start, place.end)
