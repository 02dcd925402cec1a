"""The settings that every article in one command shares."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any, Self

from copydesk.article import Draft
from copydesk.core.errors import BadInput, CopydeskError, PolicyError
from copydesk.core.result import (
    Finding,
    GateName,
    GateReport,
    Outcome,
    Reason,
    Result,
    Round,
    Usage,
)
from copydesk.core.text import count, score_text
from copydesk.engine.grading import Executor, directly, grade, in_threads
from copydesk.engine.loop import Steps
from copydesk.files.origins import Destination, Ref
from copydesk.fixer import Attempts, Repair, repair
from copydesk.gates import GATES
from copydesk.policy.ignored import ignored_policy
from copydesk.policy.load import line_of
from copydesk.policy.models import Role
from copydesk.policy.workspace import Workspace
from copydesk.providers.base import Adapter, Journal
from copydesk.providers.budget import SharedBudget
from copydesk.providers.gateway import Gateway
from copydesk.providers.outbox import Outbox
from copydesk.rules.catalogue import all_rules, no_such_rule
from copydesk.scoring.gate import Context
from copydesk.scoring.verdict import Verdict


def ignore(message: object) -> None:
    """A progress callback that does nothing. Unlike a lambda, it can be pickled."""


@dataclass(frozen=True)
class RunOptions:
    """A workspace, the gates to run in it, and how."""

    workspace: Workspace
    gates: tuple[GateName, ...] = GATES
    executor: Executor | None = None
    budget: SharedBudget | None = None
    """One limit on calls and spending for all the articles."""
    adapter: Adapter | None = None
    """A stand-in for the real providers."""
    progress: Callable[[str], None] = ignore
    outbox: Outbox | None = None
    """Takes one article's calls for a message batch, in place of making them."""
    destination: Destination = Destination()  # noqa: RUF009  # it is frozen

    @property
    def execute(self) -> Executor:
        """The executor for the gates and the fixer: threads under `models`, else direct calls."""
        return self.executor or (
            directly if self.workspace.policy.engine == "rules" else in_threads
        )

    @property
    def is_cpu_bound(self) -> bool:
        """Whether no article needs a model or the network, so that only more cores would help."""
        facts = [policy.facts for policy in self.workspace.policy.variants()]
        return self.workspace.policy.engine == "rules" and all(
            one.verifier != "nli" and one.fetch is not True and one.search in ("auto", "none")
            for one in facts
        )

    def for_article(self, path: Path) -> Self:
        """The options under the policy that applies to this article."""
        return replace(self, workspace=self.workspace.for_article(path))

    def models(self, journal: Journal | None = None, *, fixing: bool = False) -> Gateway | None:
        """The models for one article; None under `rules`. A missing key is an error now."""
        if self.workspace.policy.engine == "rules":
            return None
        gateway = Gateway(self.workspace.policy, journal, self.budget, self.adapter, self.outbox)
        roles: list[Role] = [*self.gates]
        gateway.check_keys([*roles, "fixer", "meaning"] if fixing else roles)
        return gateway

    def steps(self, context: Context, save: Callable[[Round, Verdict | None], None]) -> Steps:
        """The loop's steps for one article. `save` is told of each round."""

        def grade_version(draft: Draft, round: int) -> Verdict:
            return grade(draft, replace(context, round=round), self.gates, self.execute)

        def fix(draft: Draft, todo: Sequence[Finding], attempts: Attempts, round: int) -> Repair:
            self.progress(f"round {round}: fixing {count(len(todo), 'finding')}")
            step = partial(repair, draft, todo, attempts, replace(context, round=round))
            return self.execute({"fix": step}, round)["fix"]

        def record(round: Round, version: Verdict | None) -> None:
            save(round, version)
            if version and not version.errors:
                kept = "" if round.kept else ", discarded"
                self.progress(f"round {round.round}: scored {score_text(round.score)}{kept}")

        return Steps(grade_version, fix, record, can_rewrite=context.models is not None)

    def result(self, verdict: Verdict, outcome: Outcome, usage: Usage, **fields: Any) -> Result:
        """Build a `Result` from a verdict. `fields` override the values taken from the verdict."""
        encoding = verdict.draft.encoding
        shown = {
            "path": str(verdict.draft.path),
            "reasons": verdict.reasons(),
            "score": verdict.score,
            "scores": [verdict.score],
            "gates": verdict.reports(),
            "findings": verdict.findings,
            "notes": verdict.notes,
            "extra_sources": list(verdict.draft.extra_sources),
        }
        engine = self.workspace.policy.engine
        result = Result(engine=engine, outcome=outcome, usage=usage, **shown | fields)
        if encoding.codec != "utf-8":
            result.notes.append(f"The file was read as {encoding.name}, not UTF-8.")
        result.notes += ignored_policy(verdict.draft, self.workspace)
        return result

    def passed_over(self, draft: Draft) -> Result:
        """The result for a file with no prose, which leaves a person nothing to decide."""
        note = "The file has no prose, so it was passed over."
        gates = {name: GateReport(status="skipped", detail="no prose") for name in self.gates}
        engine = self.workspace.policy.engine
        return Result(
            path=str(draft.path), engine=engine, outcome="skipped", gates=gates, notes=[note]
        )

    def failure(self, path: Ref, error: CopydeskError) -> Result:
        """The result for an article that could not be read or run."""
        reason = Reason(
            code="bad_input" if isinstance(error, BadInput) else "gate_error", message=str(error)
        )
        engine = self.workspace.policy.engine
        return Result(path=str(path), engine=engine, outcome="error", reasons=[reason])


def gates_named(names: Collection[str]) -> tuple[GateName, ...]:
    """The gates in a list, or in text such as "tells,facts", in the order in which they run."""
    listed = names if isinstance(names, str) else ",".join(names)
    asked = {name.strip().lower() for name in listed.split(",")} - {""}
    if not asked or not asked.issubset(GATES):
        raise BadInput(f"--gates takes some of {','.join(GATES)}, not {listed!r}")
    return tuple(name for name in GATES if name in asked)


def open_workspace(policy_file: Path | None = None, near: Path | None = None) -> Workspace:
    """`Workspace.find`, refusing a policy that turns off a rule which does not exist."""
    workspace = Workspace.find(policy_file, near)
    policy, file = workspace.policy, policy_file or workspace.policy_file
    lists: dict[tuple[str | int, ...], list[str]] = {("tells", "disable"): policy.tells.disable}
    for number, entry in enumerate(policy.overrides):
        lists["overrides", number, "tells", "disable"] = entry.tells.get("disable") or []
    for place, names in lists.items():
        for name in names:
            if file and name not in (known := all_rules(policy.every_rule())):
                where = f"{file}:{line_of(file, place)}: {'.'.join(map(str, place))}"
                raise PolicyError(f"{where}: {no_such_rule(name, known)}")
    return workspace
