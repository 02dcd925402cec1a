"""The cost of `learn house` beside that of `stats`, on a large store.

    python bench/learning_cost.py [--runs 10000] [--choices 10]

The runs are those of `stats.py`. Each is given this many choices, on the findings of real posts,
by the scripted editor of `learning.py`, who leaves a third of them as they stand. `stats` is timed
after its first call, which is the slower. Each command's CPU time is the least of three.
"""

import argparse
import os
import random
import sys
import tempfile
from pathlib import Path

from processes import measure, verdict
from sqlmodel import insert, select
from stats import COMMAND, fill

from copydesk.core.clock import now
from copydesk.policy.workspace import Workspace
from copydesk.store import Store
from copydesk.store.tables import RecordedChoiceRow, RunRow
from learning import NOISE, ScriptedHouse, findings, posts, workspace


def add_choices(each: int) -> None:
    with tempfile.TemporaryDirectory() as folder:
        desk, paths = workspace(folder, posts(tuning=True))
        found = [finding for path in paths for finding in findings(desk, path)]
    house, chance = ScriptedHouse("both", 0, set()), random.Random(0)
    waived = {id(finding): house.waives(finding) for finding in found}
    signed = {"at": now(), "verb": "approve", "by": "script", "via": "desk", "bulk": False}
    with Store(Workspace.find()) as store, store.session() as session:
        rows = []
        for run_id, article in session.exec(select(RunRow.id, RunRow.article)).all():
            for finding in chance.sample(found, each):
                waives = chance.random() < 0.5 if chance.random() < NOISE else waived[id(finding)]
                pick = "keep" if chance.random() < 1 / 3 else "waive" if waives else "fix"
                fields = {"gate", "rule", "category", "hard_fail", "quote"}
                row = finding.model_dump(include=fields) | signed | {"match": finding.match}
                wording = (finding.suggestion or "") if pick == "fix" else None
                own = {"run_id": run_id, "article": article, "pick": pick, "wording": wording}
                rows.append(row | own)
        session.connection().execute(insert(RecordedChoiceRow), rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=10_000)
    parser.add_argument("--choices", type=int, default=10)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        fill(options.runs)
        add_choices(options.choices)
        seconds = {}
        for name in ("stats", "learn house"):
            costs = [measure([*COMMAND, *name.split()], Path(), dict(os.environ)) for _ in range(3)]
            seconds[name] = min(cost.cpu_seconds for cost in costs)
            print(f"{name}: {seconds[name]:.2f} s CPU")
    sys.exit(not verdict("learn house against stats", seconds["learn house"] / seconds["stats"], 2))


if __name__ == "__main__":
    main()
