"""The tells gate's speed beside slop-guard's, and how its time grows on awkward text.

    pip install --no-deps slop-guard==0.5.0
    python bench/tells_speed.py

Each tool's own command checks the same files, start-up included. They take turns, and the medians
are compared. There are three sets of about 700 files:

- Posts: the current prose sets, by people and models, and the human Markdown articles.
- Mostly news: half of the current prose, and Reuters reports. They are short and plain, and
  slop-guard is at its quickest on them.
- Set aside: essays, stories and news by people and models, taken evenly from the tells sets. The
  code was profiled on the other two sets and never on this one, so the targets are for this one.
  Its texts are the shortest, so start-up weighs most here.
"""

import os
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from processes import measure
from tells_data import DATA, current_prose, documents, human_articles, reuters

from copydesk.article import Draft
from copydesk.gates import tells
from copydesk.policy import Policy
from copydesk.policy.workspace import Workspace
from copydesk.scoring.gate import Context

ROUNDS = 3
POSTS = 700
WANTED = {"cpu_seconds": 1.2, "seconds": 2.0}
"""How many times slop-guard's speed, in CPU time and in wall time on two cores."""
REPEATED = (
    "not just a ",
    "It's worth noting that ",
    "red, green, and ",
    "word—",
    "a, ",
    "[insert ",
    "It isn't about ",
    "A Name ",
    "' \" ",
    "**bold** ",
    "x",
    "Experts say so. ",
    "[a](https://example.org/?utm_source=x) ",
    "<!-- copydesk off dash --> a—b ",
    "a *recieve* and ",
    "It is worth noting that it fell.[^1] ",
)


def grading_seconds(text: str) -> float:
    """The CPU time from raw text to a verdict, parsing included."""
    started = time.process_time()
    tells.grade(Draft(text), Context(Workspace(DATA, Policy())))
    return time.process_time() - started


def against_slop_guard(label: str, posts: list[str]) -> bool:
    """Print the ratios, and say whether both meet their targets."""
    with tempfile.TemporaryDirectory() as scratch:
        names = [f"{number:03}.md" for number in range(len(posts))]
        for name, text in zip(names, posts, strict=True):
            Path(scratch, name).write_text(text, "utf-8")
        ours = [sys.executable, "-m", "copydesk_cli", "check", "--gates=tells", "--format=json"]
        theirs = [sys.executable, "-c", "from slop_guard.apps.cli import main; main()", "--json"]
        # Both run from bytecode, as installed packages do. The first turn writes it.
        env = os.environ | {"PYTHONPYCACHEPREFIX": scratch, "PYTHONDONTWRITEBYTECODE": ""}
        turns = [
            [measure([*command, *files], Path(scratch), env) for command in (ours, theirs)]
            for files in (names[:20], *[names] * ROUNDS)
        ]
    print(f"{label}: {len(posts)} files, {sum(len(text.split()) for text in posts):,} words")
    met = True
    for field, wanted in WANTED.items():
        own, other = (median(getattr(turn[side], field) for turn in turns[1:]) for side in (0, 1))
        clock = "CPU" if field == "cpu_seconds" else "wall"
        print(
            f"  {clock}: {own:.2f} s, slop-guard {other:.2f} s:"
            f" {other / own:.2f} times its speed (wanted {wanted})"
        )
        met &= other / own >= wanted
    return met


def main() -> int:
    unseen, seen = ([d.draft.text for d in current_prose(held_out=side)] for side in (True, False))
    against_slop_guard("posts", [*unseen, *seen, *(d.text for d in human_articles())])
    against_slop_guard("mostly news", [*unseen, *reuters()][:POSTS])
    others = [document.draft.text for document in documents()]
    met = against_slop_guard("set aside", [others[n * len(others) // POSTS] for n in range(POSTS)])
    print("time for ten times the text, on one line:")
    for piece in REPEATED:
        short, long = (
            min(grading_seconds("The " + piece * count + "end.") for _ in range(2))
            for count in (1000, 10_000)
        )
        print(f"  {long / short:5.1f}x  {piece!r}")
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
