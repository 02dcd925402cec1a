"""The scorecard: seeded articles go through the real loop, and code checks what comes out."""

from collections.abc import Sequence
from pathlib import Path
from typing import get_args

from copydesk.errors import BadInput
from copydesk.evals.scorecard.card import Card, Entry, Skipped
from copydesk.evals.scorecard.case import Case, built_in_cases, own_cases
from copydesk.evals.scorecard.marking import mark
from copydesk.evals.scorecard.rating import Rater
from copydesk.evals.scorecard.trial import run_trial
from copydesk.gates import GATES
from copydesk.job import Job
from copydesk.result import Engine

BUILT_IN = "built-in"


def make_card(job: Job, paths: Sequence[Path] = ()) -> Card:
    """Run the cases at these paths, or else the built-in ones, under both engines.

    Only under `engine: models` is a real model called, and then only to rate the results.
    """
    workspace = job.workspace
    cases = own_cases(paths, workspace) if paths else built_in_cases(workspace)
    rater = Rater(workspace.policy, job.progress) if workspace.policy.engine == "models" else None
    tried = [_entry(job, case, engine, rater) for engine in get_args(Engine) for case in cases]
    entries = [entry for entry in tried if isinstance(entry, Entry)]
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


def _entry(job: Job, case: Case, engine: Engine, rater: Rater | None) -> Entry | Skipped:
    trial = run_trial(case, engine, job.gates)
    entry = mark(trial)
    # Work left undone is no fault if it is the work of a gate that was left out. Harm always is.
    undone = job.gates != GATES and entry.missed and entry.missed <= {"flaws_fixed", "outcome"}
    if undone and not entry.missed & mark(run_trial(case, engine, GATES)).missed:
        return Skipped(case=case.name, engine=engine)
    if rater and engine == "models":
        entry.rating = rater.rate(case, trial.text)
    return entry
