"""A workspace of small articles, whose only tells are house rules that the tests control."""

import re
import subprocess
import sys
import time
from pathlib import Path

import yaml

from copydesk.api import Copydesk
from support.command import copydesk

PLAIN = """\
The ferry left the north quay at six with two crates of eggs on board.
Its skipper has made the crossing since the bridge closed, and knows where the sand has moved.
"""
FIXABLE = "Cyclists alight from the boat by the old ramp until the new one is ready.\n"
STUCK = "Most of the regulars call the morning boat a water taxi and think no more of it.\n"
PASSES = f"{PLAIN}\n{FIXABLE}"
HALTS = f"{PLAIN}\n{FIXABLE}\n{STUCK}"

RULES = [
    {"id": "house-leave", "phrases": ["alight from"], "replacement": "leave", "points": 4},
    {"id": "house-jargon", "phrases": ["water taxi"], "points": 20},
]


def set_policy(**sections):
    rules = [{"why": "Not our word.", "fix": "Say it plainly.", **rule} for rule in RULES]
    Path("policy.yaml").write_text(yaml.safe_dump({"tells": {"rules": rules}, **sections}))


def write(name, text, encoding="utf-8"):
    path = Path("articles", name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text.encode(encoding))
    return path


def revised(name):
    return Path("revised/articles", name)


def ask(*arguments):
    """The one article that a command prints as JSON."""
    ran = copydesk(*arguments, "--format", "json")
    assert ran.out, ran.err
    (article,) = ran.articles
    return article


def listed(command):
    return copydesk(command, "--format", "json").articles


def run_night(night_id=None, gates=("tells", "judge")):
    """Run a batch over `articles`, and return its summary and its results by file name."""
    with Copydesk.open(gates=gates) as desk:
        night = desk.night(night_id=night_id)
        summary = night.run()
        return summary, {Path(result.path).name: result for result in night.results(summary)}


def start_night(night_id=None, gates=("judge",), first="", **options):
    """The same in a process of its own, which runs the statement `first` before it starts."""
    code = (
        f"import sys; sys.path.append({str(Path(__file__).parents[1])!r})\n"
        f"from support.newsroom import run_night\n{first}\n"
        f"print(run_night({night_id!r}, {gates!r})[0].model_dump_json())"
    )
    return subprocess.Popen(
        [sys.executable, "-c", code], stdout=subprocess.PIPE, text=True, **options
    )


def numbered(total):
    """Write articles that a scripted judge can tell apart with `number_in`."""
    for number in range(total):
        write(f"{number}.md", f"{PLAIN}\nThis is crossing number {number} of the year.\n")


def number_in(request):
    return int(re.search(r"crossing number (\d+)", request.text)[1])


def wait_until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "timed out"
        time.sleep(0.02)
