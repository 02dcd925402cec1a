"""Every rule that has an id, whichever part of copydesk applies it."""

from collections.abc import Collection, Iterable
from difflib import get_close_matches

from copydesk.policy.tells import HouseRule
from copydesk.rules.judge_rules import JUDGE_RULES
from copydesk.rules.pack import HOUSE_TERM, PackRule, built_in, from_house

_HOUSE_VOICE = PackRule(
    id="house-voice",
    points=1,
    why="The sentence is unlike those in the profile that `copydesk learn voice` built.",
    fix="Each finding says how it differs.",
)


def all_rules(own: Iterable[HouseRule]) -> dict[str, PackRule]:
    """The pack, the voice check, the judge's coded rules and the house's own, by id."""
    judges = (PackRule(**rule._asdict()) for rule in JUDGE_RULES)
    rules = (*built_in().values(), _HOUSE_VOICE, HOUSE_TERM, *judges, *map(from_house, own))
    return {rule.id: rule for rule in rules}


def no_such_rule(name: str, known: Collection[str]) -> str:
    """What to tell someone who names a rule that does not exist."""
    near = get_close_matches(name, known, n=1)
    hint = f"did you mean {near[0]}?" if near else "`copydesk rules` lists them"
    return f"there is no rule {name!r}; {hint}"
