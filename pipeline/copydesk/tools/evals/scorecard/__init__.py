"""The scorecard: seeded articles go through the real loop, and code checks what comes out."""

from collections.abc import Sequence
from pathlib import Path
from typing import get_args

from copydesk.core.errors import BadInput
from copydesk.core.result import Engine
from copydesk.gates import GATES
from copydesk.runs.job import Job
from copydesk.tools.evals.scorecard.card import Card, CaseScore, Skipped
from copydesk.tools.evals.scorecard.case import Case, built_in_cases, own_cases
from copydesk.tools.evals.scorecard.marking import mark
from copydesk.tools.evals.scorecard.rating import Rater
from copydesk.tools.evals.scorecard.trial import run_trial

BUILT_IN = "built-in"


def make_card(job: Job, paths: Sequence[Path] = ()) -> Card:
    """Run the cases at these paths, or else the built-in ones, under both engines.

    Only under `engine: models` is a real model called, and then only to rate the results.
    """
    workspace = job.workspace
    cases = own_cases(paths, workspace) if paths else built_in_cases(workspace)
    rater = Rater(workspace.policy, job.progress) if workspace.policy.engine == "models" else None
    tried = [_entry(job, case, engine, rater) for engine in get_args(Engine) for case in cases]
    entries = [entry for entry in tried if isinstance(entry, CaseScore)]
    if not entries:
        raise BadInput(f"every case needs a gate that --gates {','.join(job.gates)} leaves out")
    return Card(
        suite=", ".join(sorted(map(workspace.name_of, paths))) or BUILT_IN,
        gates=list(job.gates),
        priced_as=workspace.policy.models.of("judge"),
        articles=entries,
        skipped=[entry for entry in tried if isinstance(entry, Skipped)],
        ratings=rater.summary() if rater else None,
    )


def _entry(job: Job, case: Case, engine: Engine, rater: Rater | None) -> CaseScore | Skipped:
    trial = run_trial(case, engine, job.gates)
    entry = mark(trial)
    # Work left undone is no fault if it is the work of a gate that was left out. Harm always is.
    undone = job.gates != GATES and entry.missed and entry.missed <= {"flaws_fixed", "outcome"}
    if undone and not entry.missed & mark(run_trial(case, engine, GATES)).missed:
        return Skipped(case=case.name, engine=engine)
    if rater and engine == "models":
        entry.rating = rater.rate(case, trial.text)
    return entry
