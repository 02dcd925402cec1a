"""Run the gates on one version, side by side."""

from collections.abc import Callable, Collection, Mapping
from functools import partial
from operator import call
from typing import Protocol, TypeVar

from copydesk.article import Draft
from copydesk.core.errors import CopydeskError
from copydesk.core.result import Finding, GateName
from copydesk.gates import GATES, load_gate
from copydesk.providers.base import side_by_side
from copydesk.scoring.gate import Context, GateResult
from copydesk.scoring.verdict import Verdict

T = TypeVar("T")


class Executor(Protocol):
    """How steps are carried out: as plain calls here, and as tasks in a Prefect flow."""

    def __call__(self, steps: Mapping[str, Callable[[], T]], round: int) -> dict[str, T]:
        """Run the named steps, which do not depend on each other, and return their results."""


def directly(steps: Mapping[str, Callable[[], T]], round: int) -> dict[str, T]:
    """Run the steps one after another. Under `rules` threads would only contend."""
    return {name: step() for name, step in steps.items()}


def in_threads(steps: Mapping[str, Callable[[], T]], round: int) -> dict[str, T]:
    """Run the steps at once, for when they wait on a network."""
    return dict(zip(steps, side_by_side(call, steps.values(), len(steps) or 1), strict=True))


def grade(
    draft: Draft, context: Context, gates: Collection[GateName], execute: Executor
) -> Verdict:
    """Every gate's result. One that breaks is an `error`, and one left out is `skipped`."""
    steps = {str(name): partial(_grade, name, draft, context) for name in gates}
    answers = execute(steps, context.round)
    results: dict[GateName, GateResult] = {}
    errors: dict[GateName, CopydeskError] = {}
    for name in GATES:
        answer = answers.get(name, GateResult(status="skipped", detail="left out by --gates"))
        if isinstance(answer, CopydeskError):
            errors[name] = answer
            answer = GateResult(status="error", detail=str(answer))
        results[name] = answer
    if first := next((name for name in GATES if name in gates and name not in errors), None):
        unread = [f"{what}, which no gate reads" for what in draft.layout.unread]
        results[first].unchecked = [*results[first].unchecked, *unread]
    return Verdict(draft, results, errors)


def _grade(name: GateName, draft: Draft, context: Context) -> GateResult | CopydeskError:
    try:
        result = load_gate(name).grade(draft, context)
    except CopydeskError as error:
        return error
    result.findings = [_unless_rejected(draft, finding) for finding in result.findings]
    result.agreed = result.agreed and [_unless_rejected(draft, f) for f in result.agreed]
    return result


def _unless_rejected(draft: Draft, finding: Finding) -> Finding:
    """The finding, left for a person if the writer rejected an edit to its words in Word."""
    if not (draft.container and finding.span and draft.container.was_rejected(finding.span)):
        return finding
    update = {
        "needs_person": finding.needs_person or "nothing_fixable",
        "replacement": None,
        "suggestion": finding.suggestion if finding.replacement is None else finding.replacement,
        "fixer_note": "The writer rejected an edit to these words, so it is not made again.",
    }
    return finding.model_copy(update=update)
