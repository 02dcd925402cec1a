"""Run one case through the loop under one engine. Nothing is stored or written."""

from dataclasses import dataclass

from copydesk.core.result import Engine, GateName, Usage
from copydesk.engine import loop
from copydesk.engine.grading import directly
from copydesk.runs.job import Job
from copydesk.scoring.gate import Context
from copydesk.tools.evals.scorecard.case import Case, Flaw
from copydesk.tools.evals.scorecard.stand_in import StandIn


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
    job = Job(case.workspace.with_engine(engine), gates, directly, adapter=stand_in)
    context = Context(job.workspace, job.models(fixing=True))
    revision = loop.revise(
        case.draft, job.steps(context, lambda *_: None), job.workspace.policy.loop
    )
    usage = context.models.usage if context.models else Usage()
    return Trial(case, engine, revision, usage, stand_in.traps_laid)
