"""A 200-page Word document's time beside its text in Markdown, and whether the two score alike.

    python bench/word.py

It needs pandoc. The long document is human blog posts, with a stock opener every 20 paragraphs so
that there is something to track. Its runs are cut every five words, as typing in Word cuts them.
"""

import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median

sys.path.append(str(Path(__file__).parents[1] / "tests"))

from processes import measure, verdict

import copydesk
from copydesk.article import Draft
from support.shared import SHARED
from support.word import docx, p, r

WORDS = 200 * 500
TURNS = 3
OPENER = "It's worth noting that it rained."
LOOK = '<w:rFonts w:ascii="Georgia" w:hAnsi="Georgia"/><w:sz w:val="22"/><w:lang w:val="en-GB"/>'


def long_text() -> list[str]:
    files = sorted((SHARED / "human-articles").glob("*/**/*.md"))
    lines = (line for file in files for line in Draft.read(file).prose.text.splitlines())
    plain = (" ".join(re.sub(r"[^\w.,'\"?!;()-]|_", " ", line).split()) for line in lines)
    paragraphs, words = [], 0
    for line in dict.fromkeys(line for line in plain if re.match(r"[A-Z].{60}", line)):
        if words < WORDS:
            paragraphs.append(line if len(paragraphs) % 20 else f"{OPENER} {line}")
            words += len(line.split())
    return paragraphs


def times(folder: Path) -> bool:
    paragraphs = long_text()
    (folder / "long.md").write_text("\n\n".join(paragraphs) + "\n", "utf-8")
    runs = (re.findall(r"(?:\S+ ?){1,5}", paragraph) for paragraph in paragraphs)
    (folder / "long.docx").write_bytes(docx(*(p(*(r(run, LOOK) for run in own)) for own in runs)))
    print(f"{sum(len(paragraph.split()) for paragraph in paragraphs):,} words")
    met = []
    for command in ("check", "run"):
        seconds: dict[str, list[float]] = {"long.md": [], "long.docx": []}
        for file in [*seconds] * TURNS:
            cost = measure(
                [sys.executable, "-m", "copydesk_cli", command, file], folder, {**os.environ}
            )
            seconds[file].append(cost.cpu_seconds)
            print(f"{command:5} {file:9} {cost}")
        met.append(verdict(command, median(seconds["long.docx"]) / median(seconds["long.md"]), 3))
    return all(met)


def scores(folder: Path) -> None:
    """Convert each machine draft with pandoc, and check both forms."""
    files, same = sorted((SHARED / "drafts").glob("*.md")), 0
    for file in files:
        draft = Draft.read(file)
        (folder / "a.md").write_text(draft.text[draft.front_matter.end :], "utf-8")
        subprocess.run(["pandoc", "-f", "gfm", "a.md", "-o", "a.docx"], cwd=folder, check=True)
        markdown, document = (copydesk.check(folder / name).score for name in ("a.md", "a.docx"))
        same += markdown == document
        if markdown != document:
            print(f"{file.name}: {markdown} in Markdown, {document} in Word")
    print(f"The same score: {same} of {len(files)} drafts")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        (Path(name) / "policy.yaml").touch()
        scores(Path(name))
        sys.exit(not times(Path(name)))
