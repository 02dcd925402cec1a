"""How `copydesk stats` grows with the store, beside `copydesk history`, which reads whole runs.

    python bench/stats.py [--runs 10000]

The stored runs are copies of a few real ones, spread over a year, each with its own byline.
"""

import argparse
import os
import random
import sys
import tempfile
from datetime import timedelta
from pathlib import Path

from processes import measure

sys.path.append(str(Path(__file__).parents[1] / "tests"))

from sqlmodel import select

from copydesk.core.clock import now
from copydesk.policy.workspace import Workspace
from copydesk.store import Store
from copydesk.store.tables import RunRow, VersionRow
from support.newsroom import HALTS, PASSES, ask, set_policy, write
from support.prefect_server import COMMAND

BODY = Path(__file__).with_name("cost_article.md").read_text("utf-8").split("---\n", 2)[-1]
FOLDERS = ("news", "features", "guides", "opinion")


def fill(total: int) -> None:
    """Store this many runs in the current folder."""
    set_policy()
    reviews = (["--approve"], ["--reject"], ["--waive", 1], ["--undo", 1, "--approve"])
    for number, flags in enumerate(reviews):
        ask("review", ask("run", write(f"{number}.md", HALTS))["run_id"], *flags)
    for number in range(10):
        ask("run", write(f"passes-{number}.md", PASSES))
    chance = random.Random(0)
    with Store(Workspace.find()) as store, store.session() as session:
        real = [row.model_dump() for row in session.exec(select(RunRow)) if row.parent is None]
        for number in range(total - len(real) - 2):
            row, name = chance.choice(real), f"copy-{number}"
            at = now() - timedelta(days=chance.uniform(0, 365))
            first = round(chance.uniform(0.6, 0.95), 2)
            result = row["result"] | {"scores": [first, max(first, row["result"]["score"])]}
            result["usage"] = result["usage"] | {"calls": 9, "cost_usd": chance.uniform(0.1, 0.4)}
            if decision := result["decision"]:
                decided = min(now(), at + timedelta(hours=chance.expovariate(1 / 20)))
                result["decision"] = decision | {"at": decided.isoformat()}
            own = {"id": name, "article": f"articles/{chance.choice(FOLDERS)}/{name}.md"}
            session.add(RunRow(**row | own | {"finished_at": at, "result": result}))
            session.flush()
            text = f"---\ntitle: Number {number}\nauthor: Author {number % 6}\n---\n{BODY}"
            session.add(VersionRow(run_id=name, round=0, text=text))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=10_000)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        seconds = {}
        for total in (100, options.runs):
            (folder := Path(scratch, str(total))).mkdir()
            os.chdir(folder)
            fill(total)
            for label in ("stats, first", "stats", "history"):
                cost = measure([*COMMAND, label.split(",")[0]], folder, dict(os.environ))
                seconds[label, total] = cost.cpu_seconds
                print(f"{total:>7,} runs  {label:<13}{cost}")
    for label in ("stats, first", "stats", "history"):
        ratio = seconds[label, options.runs] / seconds[label, 100]
        print(f"{label}: {ratio:.1f} times the CPU time with {options.runs:,} runs as with 100")


if __name__ == "__main__":
    main()
