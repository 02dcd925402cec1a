"""What an article should say, and what it must not."""

import math
from collections.abc import Iterator

from copydesk.article import Draft
from copydesk.gates.judge.house.check import Check, house_finding
from copydesk.gates.judge.house.phrases import Phrases
from copydesk.policy.checks import ChecksPolicy
from copydesk.rubric import without_overlaps


def checks(draft: Draft, settings: ChecksPolicy, bar: float) -> Iterator[Check]:
    """Key facts and forbidden statements."""
    if not settings.key_facts and not settings.forbidden:
        return
    phrases = Phrases(draft)
    if settings.key_facts:
        yield _key_facts(phrases, list(dict.fromkeys(settings.key_facts)), bar)
    if settings.forbidden:
        yield _forbidden(draft, phrases, settings.forbidden)


def _key_facts(phrases: Phrases, facts: list[str], bar: float) -> Check:
    # Together they are worth half the room above the bar, so they cannot fail an article alone.
    points = math.floor(round((1 - bar) * 5000, 6) / len(facts)) / 100
    findings = [
        house_finding(
            "missing-key-fact",
            f"The article does not mention “{fact}”.",
            "Add it, or take it out of checks.key_facts.",
            points=points,
        )
        for fact in facts
        if not any(phrases.find(fact))
    ]
    return Check("key_facts", len(facts) - len(findings), len(facts), findings, gating=False)


def _forbidden(draft: Draft, phrases: Phrases, statements: list[str]) -> Check:
    findings = without_overlaps(
        house_finding(
            "forbidden-statement",
            f"The house forbids “{statement}”.",
            "Cut the statement. Saying the same in other words does not mend it.",
            hard_fail="forbidden_statement",
            **draft.place(*span),
        )
        for statement in sorted(statements, key=len, reverse=True)
        for span in phrases.find(statement)
    )
    return Check("forbidden", len(findings), 0, findings)
