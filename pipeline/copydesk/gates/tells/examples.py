"""Run a rule's examples."""

from collections.abc import Iterator

from copydesk.article import Draft
from copydesk.gates.tells.findings import to_finding
from copydesk.gates.tells.hits import find_hits
from copydesk.gates.tells.pack import Pack, PackRule
from copydesk.result import Finding
from copydesk.rubric import without_overlaps


def matches(draft: Draft, rule: PackRule, pack: Pack) -> list[Finding]:
    """Everything that one rule matches, whether or not it would be charged."""
    return [to_finding(draft, hit) for hit in find_hits(draft, pack) if hit.rule is rule]


def failures(rule: PackRule, pack: Pack) -> Iterator[str]:
    """One line for each example that does not hold."""
    for text in rule.examples.match:
        if not matches(Draft(text), rule, pack):
            yield f"should match {text!r}"
    for text in rule.examples.no_match:
        if found := matches(Draft(text), rule, pack):
            yield f"should not match {text!r}, but matches {found[0].quote!r}"
    for text, expected in rule.examples.fixed.items():
        if (fixed := _fixed(text, matches(Draft(text), rule, pack))) != expected:
            yield f"should turn {text!r} into {expected!r}, but gives {fixed!r}"


def _fixed(text: str, findings: list[Finding]) -> str:
    for finding in reversed(without_overlaps(findings)):
        if finding.replacement is not None:
            text = text[: finding.start] + finding.replacement + text[finding.end :]
    return text
