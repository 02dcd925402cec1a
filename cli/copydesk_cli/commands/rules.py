"""`copydesk rules`."""

from pathlib import Path
from typing import Annotated, Any

from cyclopts import Parameter

from copydesk.core.errors import BadInput
from copydesk.core.text import count
from copydesk.policy.tells import TellsPolicy
from copydesk.rules.catalogue import all_rules, no_such_rule
from copydesk.rules.examples import failures
from copydesk.rules.pack import PackRule
from copydesk.runs.workspace import open_workspace
from copydesk_cli.console import say, say_json
from copydesk_cli.options import Format

_SHOWN = {"id", "category", "points", "why", "fix", "weak", "human_rate", "hard_fail", "examples"}


def command(
    *ids: str,
    test: Annotated[bool, Parameter(negative=())] = False,
    format: Format = "text",
    policy: Path | None = None,
) -> int:
    """List the rules, explain some of them, or test your own.

    Args:
        ids: Rules to explain or test.
        test: Run the examples of the named rules, or else of the policy's own.
        policy: The policy file. By default, the nearest policy.yaml.
    """
    house = open_workspace(policy).policy
    tells = house.tells.model_copy(update={"rules": house.every_rule()})
    known = all_rules(tells.rules)
    for name in ids:
        if name not in known:
            raise BadInput(no_such_rule(name, known))
    if test:
        names = ids or [rule.id for rule in tells.rules] or list(known)
        return _test([known[name] for name in names], tells, format)
    rules = [known[name] for name in ids or known]
    if format == "json":
        say_json({"schema": 1, "rules": [_as_data(rule, tells) for rule in rules]})
    elif ids:
        say("\n\n".join(_explain(rule, tells) for rule in rules))
    else:
        _list(rules, tells)
    return 0


def _list(rules: list[PackRule], tells: TellsPolicy) -> None:
    width = max(len(rule.id) for rule in rules)
    for category in dict.fromkeys(rule.category for rule in rules):
        say(category)
        for rule in (rule for rule in rules if rule.category == category):
            marks = "".join(f" [{mark}]" for mark in _marks(rule, tells))
            say(f"  {rule.id:<{width}} {rule.points:>5g}  {rule.why}{marks}")
    say("\nA weak rule counts only among other signals. `copydesk rules ID` explains a rule.")


def _marks(rule: PackRule, tells: TellsPolicy) -> list[str]:
    marks = {
        "off": rule.id in tells.disable,
        "yours": any(own.id == rule.id for own in tells.rules),
        "hard fail": rule.hard_fail,
        "weak": rule.weak,
        "habit": rule.habit,
        "fixes": rule.replace or rule.examples.fixed,
    }
    return [mark for mark, applies in marks.items() if applies]


def _explain(rule: PackRule, tells: TellsPolicy) -> str:
    counts = "only among other signals" if rule.weak else "each time"
    if rule.human_rate:
        counts += f", and only beyond {rule.human_rate:g} uses per 1,000 words"
    rows = [
        ("why", rule.why),
        ("fix", rule.fix),
        ("counts", counts),
        *(("matches", repr(text)) for text in rule.examples.match),
        *(("leaves", repr(text)) for text in rule.examples.no_match),
        *(("fixes", f"{old!r} -> {new!r}") for old, new in rule.examples.fixed.items()),
        *(("offers", f"{old!r} -> {new!r}") for old, new in rule.examples.suggested.items()),
        ("turn off", f"tells: {{disable: [{rule.id}]}}, or <!-- copydesk off {rule.id} -->"),
    ]
    title = ", ".join([rule.category, count(rule.points, "point"), *_marks(rule, tells)])
    return "\n".join([f"{rule.id} ({title})", *(f"  {name:<9} {text}" for name, text in rows)])


def _as_data(rule: PackRule, tells: TellsPolicy) -> dict[str, Any]:
    return rule.model_dump(include=_SHOWN) | {"enabled": rule.id not in tells.disable}


def _test(rules: list[PackRule], tells: TellsPolicy, format: Format) -> int:
    failed = {rule.id: failures(rule.id, tells) for rule in rules}
    if format == "json":
        tested = [_as_data(rule, tells) | {"failures": failed[rule.id]} for rule in rules]
        say_json({"schema": 1, "rules": tested})
    else:
        say("\n".join(_outcome(rule, failed[rule.id]) for rule in rules))
    return int(any(failed.values()))


def _outcome(rule: PackRule, failed: list[str]) -> str:
    if failed:
        return "\n".join(f"{rule.id}: FAILED: {failure}" for failure in failed)
    count = sum(map(len, rule.examples.model_dump().values()))
    return f"{rule.id}: {count} of {count} passed" if count else f"{rule.id}: no examples to test"
