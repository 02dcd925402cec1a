"""List every rule that has an id, whichever gate applies it, and run a rule's examples."""

from collections.abc import Collection, Iterable
from difflib import get_close_matches

from copydesk.article import Draft
from copydesk.core.result import Finding
from copydesk.policy.tells import HouseRule, TellsPolicy
from copydesk.rules.findings import to_finding
from copydesk.rules.hits import find_hits
from copydesk.rules.pack import (
    HOUSE_TERM,
    SPELLING_RULES,
    PackRule,
    built_in,
    from_house,
    load_pack,
)
from copydesk.scoring.rubric import without_overlaps


def all_rules(own: Iterable[HouseRule]) -> dict[str, PackRule]:
    """The built-in rules and the house's own, by id."""
    rules = (*built_in().values(), HOUSE_TERM, *map(from_house, own))
    return {rule.id: rule for rule in rules}


def no_such_rule(name: str, known: Collection[str]) -> str:
    """What to tell someone who names a rule that does not exist."""
    near = get_close_matches(name, known, n=1, cutoff=0.75)
    hint = "`copydesk rules` lists them; facts, images and house checks have none"
    hint = f"did you mean {near[0]}?" if near else hint
    return f"there is no rule {name!r}; {hint}"


def failures(name: str, policy: TellsPolicy) -> list[str]:
    """One line for each of a rule's examples that does not hold, even if the rule is off."""
    spelling = next((key for key, rule in SPELLING_RULES.items() if rule == name), None)
    pack = load_pack(TellsPolicy.model_validate({"rules": policy.rules, "spelling": spelling}))
    if name not in pack.rules:
        return []

    def matches(text: str) -> list[Finding]:
        draft = Draft(text)
        return [to_finding(draft, hit) for hit in find_hits(draft, pack) if hit.rule.id == name]

    def mended(text: str, field: str) -> str:
        for finding in reversed(without_overlaps(matches(text))):
            if (wording := getattr(finding, field)) is not None:
                text = text[: finding.start] + wording + text[finding.end :]
        return text

    examples = pack.rules[name].examples
    failed = [f"should match {text!r}" for text in examples.match if not matches(text)]
    for text in examples.no_match:
        if found := matches(text):
            failed.append(f"should not match {text!r}, but matches {found[0].quote!r}")
    for text, expected in examples.fixed.items():
        if (fixed := mended(text, "replacement")) != expected:
            failed.append(f"should turn {text!r} into {expected!r}, but gives {fixed!r}")
    for text, expected in examples.suggested.items():
        if (fixed := mended(text, "suggestion")) != expected:
            failed.append(f"should suggest {expected!r} for {text!r}, but gives {fixed!r}")
    return failed
