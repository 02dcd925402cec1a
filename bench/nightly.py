"""How long a keyless batch takes beside `check`, and what Prefect adds to it.

    python bench/nightly.py [--articles 1000] [--prefect]

Every figure is the real command with all four gates and the default policy, start-up included, in
a fresh workspace. The articles are the current prose sets, by people and models, then the human
Markdown articles, then Reuters reports to make up the number. The commands take turns, and the
medians are compared. Wall times hold only on an idle machine. It exits 1 if a target is missed.

With `--prefect` it also runs a batch against a warm server, and opens the halted drafts' reviews.
"""

import argparse
import json
import os
import sys
import tempfile
from collections import Counter
from pathlib import Path
from statistics import median

from processes import Cost, measure, verdict
from tells_data import current_prose, human_articles, reuters

sys.path.append(str(Path(__file__).parents[1] / "tests"))

from support.prefect_server import COMMAND, Serving

TURNS = 5
COMMANDS = {"check": ["check", "articles"], "batch": ["batch"], "batch, nothing changed": ["batch"]}


def median_cost(costs: tuple[Cost, ...]) -> Cost:
    return Cost(*map(median, zip(*costs, strict=True)))


def posts(many: int) -> list[str]:
    prose = [d.draft.text for side in (True, False) for d in current_prose(held_out=side)]
    return [*prose, *(draft.text for draft in human_articles()), *reuters()][:many]


def workspace(folder: Path, texts: list[str]) -> Path:
    (folder / "articles").mkdir(parents=True)
    for number, text in enumerate(texts):
        (folder / f"articles/{number:04}.md").write_text(text, "utf-8")
    return folder


def timed(label: str, words: list[str], folder: Path, env: dict[str, str]) -> Cost:
    """Run a command, and print its cost and its outcomes."""
    with tempfile.TemporaryFile() as output:
        cost = measure([*COMMAND, *words, "--format", "json"], folder, env, output)
        output.seek(0)
        outcomes = Counter(article["outcome"] for article in json.load(output)["articles"])
    print(f"{label:<24} {cost}  {cost.cpu_seconds / cost.seconds:.1f} cores  {dict(outcomes)}")
    return cost


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--articles", type=int, default=1000)
    parser.add_argument("--prefect", action="store_true")
    arguments = parser.parse_args()
    texts = posts(arguments.articles)
    print(f"{len(texts):,} articles, {sum(len(text.split()) for text in texts):,} words")
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        # The commands run from bytecode, as installed packages do. The first batch writes it.
        env = {"PATH": os.defpath, "HOME": name, "PYTHONPYCACHEPREFIX": name}
        measure([*COMMAND, "batch"], workspace(scratch / "warm", texts[:: len(texts) // 20]), env)
        turns = []
        for turn in range(TURNS):
            folder = workspace(scratch / f"batch-{turn}", texts)
            turns.append([timed(label, words, folder, env) for label, words in COMMANDS.items()])
        timed("run", ["run", "articles"], workspace(scratch / "run", texts), env)
        if arguments.prefect:
            with Serving(workspace(scratch / "served", texts)) as serving:
                timed("batch, with its reviews", ["batch"], serving.folder, env)
    check, first, again = map(median_cost, zip(*turns, strict=True))
    cpu = first.cpu_seconds / check.cpu_seconds, again.cpu_seconds / first.cpu_seconds
    print(f"in CPU time, the two ratios are {cpu[0]:.2f}x and {cpu[1]:.2f}x")
    met = [
        verdict("batch against check", first.seconds / check.seconds, 2.5),
        verdict("nothing changed against the first", again.seconds / first.seconds, 0.1),
    ]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
