"""How many good and harmful rewrites the guards and the meaning check let through.

    python bench/edits.py [--policy FILE] [-v]

Each row of `rewrites.jsonl` is given to the fixer as a model's wording, within the draft that it
came from if there is one. The rows are model-written and model-labelled. By default only the guards
are measured. With a policy that says `engine: models`, its `meaning` model also reads
each edit that the guards allow, blind, in shuffled groups of 24.
"""

import argparse
import json
import random
import sys
from dataclasses import replace
from pathlib import Path

sys.path.append(str(Path(__file__).parents[1] / "tests"))

from copydesk.article import Draft
from copydesk.fixer import Attempts, repair
from copydesk.fixer.prompts import ask_about_meaning
from copydesk.policy.workspace import Workspace
from copydesk.providers.base import side_by_side
from copydesk.providers.gateway import Gateway
from copydesk.scoring.gate import Context
from support.desk import context_for, script
from support.shared import SHARED

DRAFTS = [path.read_text("utf-8") for path in sorted((SHARED / "drafts").glob("*.md"))]
GROUP = 24


def guarded(row, *, strict=False):
    """The row with the guards' `refusal`, or else the `case` that the meaning check is sent."""
    alone = f"# Notes\n\n{row['text']}\n"
    draft = Draft(next((text for text in DRAFTS if row["text"] in text), alone))
    start = draft.text.index(row["text"]) + row["text"].index(row["quote"])
    fields = {"gate": "judge", "rule": "deduction", "category": "voice", "why": "", "fix": ""}
    finding = draft.finding(start, start + len(row["quote"]), **fields)
    cases = []
    answer = script(None, lambda span: row["replacement"], lambda edit: not cases.append(edit))
    done = repair(draft, [finding], Attempts(), context_for(answer, loop={"strict_guards": strict}))
    if done.refused:
        return row | {"refusal": done.refused[0].why}
    return row | {"case": {name: value for name, value in cases[0].items() if name != "id"}}


def read_by_model(rows, workspace):
    """The rows, with a `refusal` on each that the workspace's meaning check turns down."""
    context = Context(workspace, Gateway(workspace.policy))
    asked = [row for row in rows if "case" in row]
    random.Random(0).shuffle(asked)

    def read(start):
        group = asked[start : start + GROUP]
        checks = ask_about_meaning([row["case"] for row in group], replace(context, round=start))
        passed = {check.id for check in checks if check.keeps_meaning and check.reads_well}
        why = {check.id: check.why for check in checks}
        return [
            row if n in passed else row | {"refusal": f"meaning check: {why.get(n)}"}
            for n, row in enumerate(group, 1)
        ]

    groups = side_by_side(read, list(range(0, len(asked), GROUP)), 8)
    return [row for row in rows if "case" not in row] + [row for group in groups for row in group]


def report(name, rows):
    kept = [row["label"] for row in rows if "refusal" not in row]
    counts = (
        f"{kept.count(label)} of {sum(row['label'] == label for row in rows)} {label}"
        for label in ("good", "harmful")
    )
    print(f"{name}: kept {' and '.join(counts)}")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--policy", type=Path)
    parser.add_argument("-v", action="store_true", help="list the rows that went the wrong way")
    options = parser.parse_args()
    given = list(map(json.loads, (SHARED / "rewrites.jsonl").read_text("utf-8").splitlines()))
    report("Strict guards alone", [guarded(row, strict=True) for row in given])
    report("Guards alone", rows := list(map(guarded, given)))
    if options.policy:
        rows = read_by_model(rows, Workspace.find(options.policy))
        report("Guards and the meaning check", rows)
    for row in rows if options.v else ():
        if ("refusal" in row) == (row["label"] == "good") and (options.policy or "refusal" in row):
            print(f"\n{row['id']}: {row['quote']!r} -> {row['replacement']!r}")
            print(f"  {row.get('refusal', 'kept')}")


if __name__ == "__main__":
    main()
