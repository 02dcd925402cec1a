"""How quickly the commands and the Python API answer with no model, and how `run` scales.

    python bench/startup.py [--repeats 7] [--flow]

Each figure is the median for a whole process, start-up included. The commands take turns, so a
busy machine slows them alike. `--flow` also times a run through a Prefect server, which it starts.
It exits 1 if ten times the words cost more than twelve times the time or the memory.
"""

import argparse
import os
import re
import shutil
import statistics
import sys
import tempfile
from contextlib import nullcontext
from pathlib import Path

from processes import Cost, measure, verdict

sys.path.append(str(Path(__file__).parents[1] / "tests"))

from support.prefect_server import COMMAND, Serving

BODY = Path(__file__).with_name("cost_article.md").read_text("utf-8").split("---\n", 2)[-1]
# With two tells and no images, it takes the usual path: it is fixed, graded again and passes.
ARTICLE = re.sub(r"!\[.*\n\n", "", BODY) + "\nIt's worth noting that keepers utilize a saucer.\n\n"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--repeats", type=int, default=7)
    parser.add_argument("--flow", action="store_true")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        served, desk = Path(scratch, "served"), Path(scratch, "desk")
        served.mkdir(), desk.mkdir()
        for times in (1, 10):
            (desk / f"x{times}.md").write_text(ARTICLE * times, encoding="utf-8")
        shutil.copy(desk / "x1.md", served)
        python = [sys.executable, "-c"]
        commands = {
            "run, 1,000 words": ([*COMMAND, "run", "x1.md"], desk),
            "run, 10,000 words": ([*COMMAND, "run", "x10.md"], desk),
            "check, 1,000 words": ([*COMMAND, "check", "x1.md"], desk),
            "--help": ([*COMMAND, "--help"], desk),
            "queue": ([*COMMAND, "queue"], desk),
            "copydesk.check": ([*python, "import copydesk; copydesk.check('x1.md')"], desk),
            "copydesk.revise": ([*python, "import copydesk; copydesk.revise('x1.md')"], desk),
        }
        if options.flow:
            commands["run, 1,000 words, as a flow"] = [*COMMAND, "run", "x1.md"], served
        with Serving(served) if options.flow else nullcontext() as serving:
            env = serving.env if serving else dict(os.environ)
            costs: dict[str, list[Cost]] = {name: [] for name in commands}
            for _ in range(options.repeats + 1):
                for name, (command, folder) in commands.items():
                    costs[name].append(measure(command, folder, env))

    # The first turn creates the stores and the bytecode, and is left out.
    medians = [
        Cost(*map(statistics.median, zip(*runs[1:], strict=True))) for runs in costs.values()
    ]
    for name, cost in zip(costs, medians, strict=True):
        print(f"{name:<32} {cost}")
    short, long, *_ = medians
    met = [
        verdict("ten times the words, time", long.seconds / short.seconds, 12),
        verdict("ten times the words, memory", long.megabytes / short.megabytes, 12),
    ]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
