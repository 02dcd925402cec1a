"""What every article in one command shares, and the check that needs no store."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

from copydesk.article import Draft
from copydesk.article.discover import has_content
from copydesk.core.errors import BadInput, CopydeskError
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
from copydesk.fixer import Attempts, Repair, repair
from copydesk.gates import GATES
from copydesk.policy.ignored import ignored_policy
from copydesk.policy.models import Role
from copydesk.policy.workspace import Workspace
from copydesk.providers.adapter import Adapter
from copydesk.providers.base import Journal, Models
from copydesk.providers.budget import Allowance
from copydesk.providers.gateway import Gateway
from copydesk.providers.outbox import Outbox
from copydesk.scoring.gate import Context
from copydesk.scoring.verdict import Verdict, Version
from copydesk.scoring.waivers import Waivers, waiver_mark


@dataclass(frozen=True)
class Job:
    """A workspace, the gates to run in it, and how."""

    workspace: Workspace
    gates: tuple[GateName, ...] = GATES
    executor: Executor | None = None
    allowance: Allowance | None = None
    """One limit on calls and spending for all the articles."""
    adapter: Adapter | None = None
    """A stand-in for the real providers."""
    progress: Callable[[str], None] = lambda message: None
    outbox: Outbox | None = None
    """Takes one article's calls for a message batch, in place of making them."""

    @property
    def execute(self) -> Executor:
        """How this job's steps are carried out."""
        return self.executor or (
            directly if self.workspace.policy.engine == "rules" else in_threads
        )

    def for_article(self, path: Path) -> "Job":
        """The job under the policy that applies to this article."""
        return replace(self, workspace=self.workspace.for_article(path))

    def models(self, journal: Journal | None = None, *, fixing: bool = False) -> Models | None:
        """The models for one article; None under `rules`. A missing key is an error now."""
        if self.workspace.policy.engine == "rules":
            return None
        gateway = Gateway(self.workspace.policy, journal, self.allowance, self.adapter, self.outbox)
        roles: list[Role] = [*self.gates]
        gateway.check_keys([*roles, "fixer", "meaning"] if fixing else roles)
        return gateway

    def steps(self, context: Context, save: Callable[[Round, Version | None], None]) -> Steps:
        """The loop's steps for one article. `save` is told of each round."""

        def grade_version(draft: Draft, round: int) -> Verdict:
            return grade(draft, replace(context, round=round), self.gates, self.execute)

        def fix(draft: Draft, todo: Sequence[Finding], attempts: Attempts, round: int) -> Repair:
            self.progress(f"round {round}: fixing {count(len(todo), 'finding')}")
            step = partial(repair, draft, todo, attempts, replace(context, round=round))
            return self.execute({"fix": step}, round)["fix"]

        def record(round: Round, version: Version | None) -> None:
            save(round, version)
            if version and not version.verdict.errors:
                kept = "" if round.kept else ", discarded"
                self.progress(f"round {round.round}: scored {score_text(round.score)}{kept}")

        return Steps(grade_version, fix, record, can_rewrite=context.models is not None)

    def result(self, version: Version, outcome: Outcome, usage: Usage, **fields: Any) -> Result:
        """A result that shows this version. `fields` replace what its verdict alone would say."""
        verdict, encoding = version.verdict, version.draft.encoding
        shown = {
            "path": str(version.draft.path),
            "reasons": verdict.reasons(),
            "score": version.score,
            "scores": [version.score],
            "gates": verdict.reports(),
            "findings": verdict.findings,
            "notes": verdict.notes,
            "extra_sources": list(version.draft.extra_sources),
        }
        engine = self.workspace.policy.engine
        result = Result(engine=engine, outcome=outcome, usage=usage, **shown | fields)
        if encoding.codec != "utf-8":
            result.notes.append(f"The file was read as {encoding.name}, not UTF-8.")
        result.notes += ignored_policy(version.draft, self.workspace)
        return result

    def passed_over(self, draft: Draft) -> Result:
        """The result for a file with no prose, which leaves a person nothing to decide."""
        note = "The file has no prose, so it was passed over."
        gates = {name: GateReport(status="skipped", detail="no prose") for name in self.gates}
        engine = self.workspace.policy.engine
        return Result(
            path=str(draft.path), engine=engine, outcome="skipped", gates=gates, notes=[note]
        )

    def failure(self, path: Path, error: CopydeskError) -> Result:
        """The result for an article that could not be read or run."""
        reason = Reason(
            code="bad_input" if isinstance(error, BadInput) else "gate_error", message=str(error)
        )
        engine = self.workspace.policy.engine
        return Result(path=str(path), engine=engine, outcome="error", reasons=[reason])


def check_article(job: Job, article: Path | Draft) -> Result:
    """Grade an article once. Nothing is changed or stored."""
    try:
        draft = article if isinstance(article, Draft) else Draft.read(article)
        if not has_content(draft):
            return job.passed_over(draft)
        job = job.for_article(draft.path)
        waivers = _stored_waivers(job.workspace, draft)
        context = Context(job.workspace, job.models(), waived=waivers.cover)
    except CopydeskError as error:
        return job.failure(article.path if isinstance(article, Draft) else article, error)
    verdict = grade(draft, context, job.gates, job.execute)
    outcome: Outcome = "error" if verdict.errors else "passed" if verdict.passes else "failed"
    usage = context.models.usage if context.models else Usage()
    result = job.result(Version(draft, verdict, verdict.score), outcome, usage)
    waivers.disclose(result, draft)
    return result


def _stored_waivers(workspace: Workspace, draft: Draft) -> Waivers:
    if not waiver_mark(workspace).exists():
        return Waivers()
    from copydesk.store import Store  # SQLModel is slow to import
    from copydesk.store.decisions import waivers_of

    if (store := Store.existing(workspace)) is None:
        return Waivers()
    with store:
        return Waivers(waivers_of(store, workspace.name_of(draft.path)))
