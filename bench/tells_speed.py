"""The tells gate's speed beside slop-guard's, and how its time grows on awkward text.

python bench/tells_speed.py
"""

import os
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median

from processes import measure, verdict
from slop_guard import analyze_text
from tells_data import DATA, documents, human_articles

from copydesk.article import Draft
from copydesk.gates import tells
from copydesk.policy import Policy
from copydesk.policy.workspace import Workspace
from copydesk.scoring.gate import Context

ROUNDS = 5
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


def cpu_seconds(work: Callable[[str], object], texts: list[str]) -> float:
    started = time.process_time()
    for text in texts:
        work(text)
    return time.process_time() - started


def grade(text: str) -> object:
    """From raw text to a verdict, parsing included."""
    return tells.grade(Draft(text), Context(Workspace(DATA, Policy())))


def whole_processes() -> bool:
    """Check the folder of human articles with each tool's own command, taking turns."""
    folder = DATA / "human-articles"
    files = list(map(str, folder.glob("*/**/*.md")))
    commands = (
        [
            sys.executable,
            "-m",
            "copydesk_cli",
            "check",
            "--gates=tells",
            "--format=json",
            str(folder),
        ],
        [str(Path(sys.executable).with_name("sg")), "--json", *files],
    )
    with tempfile.TemporaryDirectory() as scratch:
        # Both run from bytecode, as installed packages do. The first turn writes it.
        env = os.environ | {"PYTHONPYCACHEPREFIX": scratch, "PYTHONDONTWRITEBYTECODE": ""}
        turns = [
            [measure(command, Path(scratch), env).cpu_seconds for command in commands]
            for _ in range(ROUNDS + 1)
        ]
    ours, theirs = map(median, zip(*turns[1:], strict=True))
    print(f"{len(files)} articles: {ours:.2f} s CPU, slop-guard {theirs:.2f} s")
    return verdict("whole process against slop-guard", ours / theirs, 2 / 3)


def main() -> int:
    met = whole_processes()
    corpora = {
        "human Markdown": [draft.text for draft in human_articles()],
        "document sets": [document.draft.text for document in documents()],
    }
    for name, texts in corpora.items():
        words = sum(len(text.split()) for text in texts)
        rounds = [
            (cpu_seconds(grade, texts), cpu_seconds(analyze_text, texts)) for _ in range(ROUNDS)
        ]
        ours, theirs = (min(times) for times in zip(*rounds, strict=True))
        print(
            f"{name}: {words / ours:,.0f} words per CPU second,"
            f" slop-guard {words / theirs:,.0f}: {theirs / ours:.2f}x"
        )
    print("time for ten times the text, on one line:")
    for piece in REPEATED:
        short, long = (
            min(cpu_seconds(grade, ["The " + piece * count + "end."]) for _ in range(3))
            for count in (1000, 10_000)
        )
        print(f"  {long / short:5.1f}x  {piece!r}")
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
