"""Proofread a headline that stands in the front matter, which is not prose and is never edited."""

from collections.abc import Iterator

from copydesk.article import Draft
from copydesk.core.result import Finding
from copydesk.english.quotes import find_whole
from copydesk.rules.findings import to_finding
from copydesk.rules.hits import find_hits
from copydesk.rules.pack import pack_of
from copydesk.scoring.gate import Context


def headline_findings(draft: Draft, context: Context) -> Iterator[tuple[Finding, bool]]:
    """Its slips and breaches of house rules, each for a person, and whether the rule must hold."""
    title, front = draft.front_matter.data.get("title"), draft.text[: draft.front_matter.end]
    if not isinstance(title, str) or not front:
        return
    heading = Draft(f"# {' '.join(title.split())}")
    start = max(0, front.find(title))
    for hit in find_hits(heading, pack_of(context.workspace)):
        rule = hit.rule
        if rule.weak or rule.human_rate or not (rule.slip or rule.own):
            continue
        found = to_finding(heading, hit, rule.points)
        span = next(find_whole(front, found.quote or "", start), None)
        if span is None or (rule.slip and found.quote in draft.names):
            continue
        start = span.end
        wording = found.suggestion if found.replacement is None else found.replacement
        offer = {"replacement": None, "suggestion": wording, "needs_person": "house_check"}
        finding = found.model_copy(update=draft.place(*span) | offer)
        if not context.waived(draft, finding):
            yield finding, rule.required
