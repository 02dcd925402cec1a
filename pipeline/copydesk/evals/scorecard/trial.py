"""One case's trip through the loop under one engine. Nothing is stored or written."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

from copydesk import loop
from copydesk.article import Draft
from copydesk.evals.scorecard.case import Case, Flaw
from copydesk.evals.scorecard.stand_in import StandIn
from copydesk.fixer import Attempts, Repair, repair
from copydesk.gates import tells
from copydesk.gates.base import Context
from copydesk.grading import directly, grade
from copydesk.job import Job
from copydesk.result import Engine, Finding, GateName, Usage
from copydesk.verdict import Verdict


@dataclass(frozen=True)
class Trial:
    """What the loop made of a case."""

    case: Case
    engine: Engine
    revision: loop.Revision
    usage: Usage
    traps_laid: list[Flaw]

    @property
    def text(self) -> str:
        """The version that was kept."""
        return self.revision.best.draft.text


def run_trial(case: Case, engine: Engine, gates: tuple[GateName, ...]) -> Trial:
    """Revise the case's article. Under `models`, the real gateway calls the stand-in."""
    stand_in = StandIn(case)
    job = Job(case.workspace.with_engine(engine), gates, adapter=stand_in)
    context = Context(job.workspace, job.models(fixing=True))
    find_tells = partial(tells.find, context=context)

    def grade_version(draft: Draft, round: int) -> Verdict:
        return grade(draft, replace(context, round=round), gates, directly)

    def fix(draft: Draft, findings: Sequence[Finding], attempts: Attempts, round: int) -> Repair:
        return repair(draft, findings, attempts, replace(context, round=round), find_tells)

    steps = loop.Steps(grade_version, fix, lambda *_: None, can_rewrite=engine == "models")
    revision = loop.revise(case.draft, steps, job.workspace.policy.loop)
    usage = context.models.usage if context.models else Usage()
    return Trial(case, engine, revision, usage, stand_in.traps_laid)
