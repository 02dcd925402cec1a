"""Turn a draft's rule hits into findings, with their points, fixes and suggestions."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import chain
from pathlib import Path
from typing import Any

from copydesk.article import WORD, Draft, Span, Spans
from copydesk.core.result import Finding
from copydesk.policy import Policy
from copydesk.policy.workspace import Workspace
from copydesk.rules.fitting import Place, source_change
from copydesk.rules.hits import Hit, Suppressions, find_hits
from copydesk.rules.pack import Pack, built_in_alternatives, house_terms, load_pack, pack_of
from copydesk.rules.patterns import match_at
from copydesk.rules.voice import load_voice, voice_file
from copydesk.rules.weigh import chargeable, length_scale, one_per_place, price, priced_length
from copydesk.scoring.deductions import MODEL_RULE
from copydesk.scoring.gate import Context
from copydesk.scoring.rubric import STANDARD, charge_once, in_reading_order

DENSE_RATE = 50.0
"""At this many points per 1,000 words or more, weak signals are fixed even in a passing draft."""

_COMPARED = re.compile(r"\b(?:[Mm]ore|[Mm]ost|[Ll]ess) \Z")
"""A short word may not follow these: "more robust" cannot become "more strong"."""


def find(draft: Draft, context: Context) -> list[Finding]:
    """The charged findings of the rules and the voice profile, and the slips, unless waived."""
    hits, words = _read(draft, pack_of(context.workspace))
    slips = [hit for hit in hits if hit.rule.slip and not hit.rule.points]
    style = [hit for hit in hits if hit.rule.points or not hit.rule.slip]
    charged = (f for f in _charged(draft, context, style, words) if not context.waived(draft, f))
    free = (to_finding(draft, hit) for hit in slips)
    return in_reading_order(
        [*charge_once(charged), *(f for f in free if not context.waived(draft, f))]
    )


def breaches(draft: Draft, context: Context) -> list[Finding]:
    """The probable slips and the matches of required rules, less what a person has waived."""
    hits, _ = _read(draft, pack_of(context.workspace))
    found = (to_finding(draft, h) for h in hits if h.rule.required and not h.place.doubtful)
    return [finding for finding in found if not context.waived(draft, finding)]


def all_matches(draft: Draft, context: Context) -> list[Finding]:
    """Every match, charged or not, so that the fixer can tell which ones an edit added."""
    hits, _ = _read(draft, pack_of(context.workspace))
    unfixed = (Hit(rule, place._replace(wording=None)) for rule, place in hits)
    return [*find(draft, context), *(to_finding(draft, hit) for hit in unfixed)]


def rule_files(workspace: Workspace) -> list[Path]:
    """The files that the findings depend on: the voice profile and the term list."""
    terms = workspace.policy.tells.terms
    return [voice_file(workspace), *([workspace.root / terms] if terms else [])]


def rule_counts(draft: Draft, policy: Policy) -> Counter[str]:
    """Count the draft's matches of each rule that a voice profile may excuse as a habit."""
    hits = find_hits(draft, load_pack(policy.tells))
    return Counter(hit.rule.id for hit in hits if hit.rule.habit)


def draft_scale(draft: Draft, context: Context) -> float:
    """The share of its rule's points that a finding costs at this draft's length."""
    return length_scale(_read(draft, pack_of(context.workspace))[1])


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
    """Quote a hit, with its fix or its rule's first suggestion that fits.

    The quote is widened to all that the wording must adjust, such as the next word's capital.
    """
    for place in chain([hit.place], _suggestions(draft, hit)):
        if change := source_change(draft, place):
            # Sites make addresses and link text from a title, so only the house's terms change one.
            is_applied = place.certain and (
                hit.rule.own or draft.prose.block_at(place.start).field != "title"
            )
            wording = {"replacement" if is_applied else "suggestion": change.text}
            return _quoted(draft, hit, Span(change.start, change.end), points, **wording)
    return _quoted(draft, hit, _in_source(draft, hit.place), points)


def _quoted(draft: Draft, hit: Hit, span: Span, points: float, **wording: Any) -> Finding:
    rule = hit.rule
    match = draft.prose.text[hit.place.start : hit.place.end]
    return rule.finding(
        draft,
        span,
        match=None if match == draft.text[slice(*span)] else match,
        points=points,
        why=hit.place.why or rule.why,
        hard_fail=rule.hard_fail,
        needs_person="nothing_fixable" if rule.for_a_person else None,
        **wording,
    )


def _suggestions(draft: Draft, hit: Hit) -> Iterator[Place]:
    """The rule's suggestions that match at the start of the hit and end inside it.

    None adds words, so accepting one cannot dilute the other findings.
    """
    text, (start, end) = draft.prose.text, hit.place[:2]
    for pattern, template in hit.rule.suggest.items():
        match = match_at(built_in_alternatives(pattern), draft.prose, start)
        if not match or match.end() > end:
            continue
        wording = match.expand(template)
        if len(WORD.findall(wording)) > len(WORD.findall(match[0])):
            continue
        if not wording:
            yield Place(start, match.end(), "")
        elif wording[6:] or not _COMPARED.search(text, max(0, start - 6), start):
            yield Place(start, end, wording + text[match.end() : end])


@lru_cache(maxsize=4)  # the tells gate, the judge and the fixer each ask in turn
def _read(draft: Draft, pack: Pack) -> tuple[list[Hit], int]:
    """Return the hits that no `copydesk off` comment silences, and the word count to price them."""
    hits = find_hits(draft, pack)
    if (off := Suppressions(draft)).regions:
        hits = [h for h in hits if not off.silence(h.rule.id, *_in_source(draft, h.place))]
    return hits, priced_length(draft, hits)


def _charged(draft: Draft, context: Context, hits: list[Hit], words: int) -> list[Finding]:
    voice = load_voice(context.workspace)
    terms = [hit for hit in hits if hit.rule.where]
    counted, covered = one_per_place([hit for hit in hits if not hit.rule.where])
    charged = chargeable(counted, draft.prose.text, words, habits := voice.habits if voice else {})
    if len(charged) < len(counted) and (unlearned := context.policy.before_lessons()):
        # What a lesson excuses still uses up the allowances, or it would let other findings off.
        every, _ = _read(draft, load_pack(unlearned, house_terms(context.workspace)))
        every = [hit for hit in every if not hit.rule.where]
        style = one_per_place([hit for hit in every if hit.rule.points or not hit.rule.slip])[0]
        both = (*charged, *chargeable(style, draft.prose.text, words, habits))
        places = {(hit.rule.id, hit.place.start) for hit in both}
        charged = [hit for hit in counted if (hit.rule.id, hit.place.start) in places]
    charged = _with_terms(charged, terms) if terms else charged
    findings = _charged_findings(draft, charged, words)
    if voice:
        strays = voice.off_voice(draft, Spans(hit.place.extent for hit in charged))
        findings += as_charged(draft, context, strays)
    is_dense = sum(h.rule.points for h in charged if not h.rule.slip) >= DENSE_RATE * words / 1000
    if not is_dense and STANDARD.score(charge_once(findings)) >= context.policy.tells.bar:
        mild = {hit.rule.id for hit in charged if hit.rule.weak}
        findings = [_only_offered(f) if f.rule in mild else f for f in findings]
    # The house's own wording is applied even inside a costlier finding, at no points.
    houses = (h for h in covered if (h.rule.own or h.rule.slip) and h.place.certain)
    inside = (to_finding(draft, hit) for hit in houses if not hit.rule.weak)
    return findings + [finding for finding in inside if finding.replacement is not None]


def _with_terms(charged: list[Hit], terms: list[Hit]) -> list[Hit]:
    """Replace each charged hit with the learned term, if any, that matches the same words.

    A term learned from a model's deduction has no rule to confirm that the words are meant in the
    same sense, so its wording is only suggested.
    """
    kept = list(charged)
    for term in terms:
        same = [hit for hit in kept if hit.place.extent.overlaps(term.place.extent)]
        if term.rule.where == MODEL_RULE and not same:
            kept.append(Hit(term.rule, term.place._replace(certain=False)))
        elif same and all(hit.rule.id == term.rule.where for hit in same):
            kept = [*(hit for hit in kept if hit not in same), term]
    return sorted(kept, key=lambda hit: hit.place.start)


def _charged_findings(draft: Draft, hits: list[Hit], words: int) -> list[Finding]:
    """A finding for each hit. A suggestion is left out if it would reach into the next quote."""
    findings: list[Finding] = []
    plain = [_in_source(draft, hit.place) for hit in hits]
    for at, hit in enumerate(hits):
        is_weak = hit.rule.weak and not hit.rule.own
        finding = to_finding(draft, hit, price(hit.rule.points, words, weak=is_weak))
        if finding.suggestion is not None and (span := finding.span) and not hit.rule.own:
            neighbours = [*(f.span for f in findings[-1:] if f.span), *plain[at + 1 : at + 2]]
            if any(span.overlaps(other) and not plain[at].overlaps(other) for other in neighbours):
                finding = _quoted(draft, hit, plain[at], finding.points)
        findings.append(finding)
    return findings


def _only_offered(finding: Finding) -> Finding:
    """Turn the finding's replacement into a suggestion, so that it is not applied automatically."""
    if finding.replacement is None:
        return finding
    return finding.model_copy(update={"replacement": None, "suggestion": finding.replacement})


def _in_source(draft: Draft, place: Place) -> Span:
    return place.source or draft.prose.to_source(place.start, place.end)
