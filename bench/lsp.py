"""How quickly the language server answers a change, against `copydesk check` on the same text.

    python bench/lsp.py [--repeats 15]

Each article is machine-written posts from `../shared/data/current-prose`, joined until it is long
enough. A real client adds a word, and the time is from sending that change to receiving its
findings. The command and the server take turns, and the medians are compared. It exits 1 if a
change to 3,000 words takes over a fifth of the command's time.
"""

import argparse
import asyncio
import contextlib
import json
import os
import statistics
import sys
import tempfile
import time
from pathlib import Path

from processes import measure, verdict

ROOT = Path(__file__).resolve().parents[1]
sys.path.append(str(ROOT / "tests"))

from support.text_editor import editing  # noqa: E402

POSTS = ROOT.parent / "shared/data/current-prose/blogs2026.jsonl"
LENGTHS = (300, 3_000, 30_000)


def article(words: int) -> str:
    """The first paragraphs of the machine-written posts that hold this many words."""
    rows = map(json.loads, POSTS.read_text("utf-8").splitlines())
    posts = (row["text"] for row in rows if row["label"] != "human")
    kept: list[str] = []
    for paragraph in (paragraph for post in posts for paragraph in post.split("\n\n")):
        kept.append(paragraph)
        if (words := words - len(paragraph.split())) <= 0:
            break
    return "\n\n".join(kept)


async def medians(text: str, repeats: int) -> tuple[float, float]:
    """The seconds that the server takes for a change, and that the command takes."""
    changes, checks = [], []
    Path("a.md").write_text(text, "utf-8")
    async with editing() as editor:
        await editor.open("a.md", text)
        for _ in range(repeats):
            started = time.perf_counter()
            editor.type(editor.text.replace(" the ", " the old ", 1))
            await editor.diagnostics()
            changes.append(time.perf_counter() - started)
            command = [sys.executable, "-m", "copydesk_cli", "check", "a.md"]
            checks.append(measure(command, Path.cwd(), dict(os.environ)).seconds)
    return statistics.median(changes), statistics.median(checks)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--repeats", type=int, default=15)
    repeats, ratios = parser.parse_args().repeats, {}
    with tempfile.TemporaryDirectory() as scratch, contextlib.chdir(scratch):
        for words in LENGTHS:
            change, check = asyncio.run(medians(article(words), repeats))
            ratios[words] = change / check
            print(f"{words:>6,} words: a change {change:.3f} s, check {check:.2f} s")
    return 0 if verdict("a change to 3,000 words, against check", ratios[3_000], 0.2) else 1


if __name__ == "__main__":
    sys.exit(main())
