"""List the rules, explain them, and run their examples."""

from collections.abc import Iterator, Sequence

from copydesk.core.errors import BadInput
from copydesk.core.text import count
from copydesk.policy import Policy
from copydesk.policy.tells import TellsPolicy
from copydesk.rules.catalogue import all_rules, failures, no_such_rule
from copydesk.rules.pack import PackRule
from copydesk.tools.printout import Printout, Section

_SHOWN = {"id", "category", "points", "why", "fix", "weak", "human_rate", "hard_fail", "examples"}


def describe_rules(policy: Policy, ids: Sequence[str], *, test: bool = False) -> Printout:
    """The named rules in full, or else a line for each rule. With `test`, how their examples fare.

    A test with no ids covers the policy's own rules, or every rule if it has none.
    """
    tells = policy.tells.model_copy(update={"rules": policy.every_rule()})
    known = all_rules(tells.rules)
    for name in ids:
        if name not in known:
            raise BadInput(no_such_rule(name, known))
    own = [rule.id for rule in tells.rules] if test else []
    rules = [known[name] for name in ids or own or known]
    rows = [r.model_dump(include=_SHOWN) | {"enabled": r.id not in tells.disable} for r in rules]
    if not test:
        sections = [_explain(rule, tells) for rule in rules] if ids else list(_list(rules, tells))
        return Printout({"rules": rows}, sections)
    lines = []
    for rule, row in zip(rules, rows, strict=True):
        row["failures"] = faults = failures(rule.id, tells)
        total = sum(map(len, rule.examples.model_dump().values()))
        passed = f"{total} of {total} passed" if total else "no examples to test"
        outcomes = [f"FAILED: {fault}" for fault in faults] or [passed]
        lines += [f"{rule.id}: {outcome}" for outcome in outcomes]
    failed = any(row["failures"] for row in rows)
    return Printout({"rules": rows}, [Section(lines=lines)], failed=failed)


def _list(rules: list[PackRule], tells: TellsPolicy) -> Iterator[Section]:
    width = max(len(rule.id) for rule in rules)
    for category in dict.fromkeys(rule.category for rule in rules):
        lines = [
            f"{rule.id:<{width}} {rule.points:>5g}  {rule.why}"
            + "".join(f" [{mark}]" for mark in _marks(rule, tells))
            for rule in rules
            if rule.category == category
        ]
        yield Section(category, lines=lines)
    key = "A weak rule counts only among other signals. `copydesk rules ID` explains a rule."
    yield Section(lines=[key])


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


def _explain(rule: PackRule, tells: TellsPolicy) -> Section:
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
    return Section(f"{rule.id} ({title})", lines=[f"{name:<9} {text}" for name, text in rows])
