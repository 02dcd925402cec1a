"""How many good and harmful rewrites the fixer keeps.

    python bench/edits.py [-v]

Each row of `rewrites.jsonl` is given to the fixer as a model's wording, within the draft that it
came from if there is one. The meaning check is played from the row's label, so the figures show
what code adds or costs, and nothing about any real model.
"""

import json
import sys
from pathlib import Path

sys.path.append(str(Path(__file__).parents[1] / "tests"))

from copydesk.article import Draft
from copydesk.fixer import Attempts, repair
from support.desk import context_for, script
from support.shared import SHARED

DRAFTS = [path.read_text("utf-8") for path in sorted((SHARED / "drafts").glob("*.md"))]


def refusal(row, *, check_is_right, strict=False):
    """Why the row's wording was not applied, or None."""
    alone = f"# Notes\n\n{row['text']}\n"
    draft = Draft(next((text for text in DRAFTS if row["text"] in text), alone))
    start = draft.text.index(row["text"]) + row["text"].index(row["quote"])
    fields = {"gate": "judge", "rule": "deduction", "category": "voice", "why": "", "fix": ""}
    finding = draft.finding(start, start + len(row["quote"]), **fields)
    keeps = row["label"] == "good" or not check_is_right
    answer = script(None, lambda span: row["replacement"], lambda edit: keeps)
    done = repair(draft, [finding], Attempts(), context_for(answer, loop={"strict_guards": strict}))
    return done.refused[0].why if done.refused else None


def main():
    rows = [
        json.loads(line) for line in (SHARED / "rewrites.jsonl").read_text("utf-8").splitlines()
    ]
    settings = {
        "A meaning check that is right": {"check_is_right": True},
        "One that passes everything": {"check_is_right": False},
        "The same, with strict guards": {"check_is_right": False, "strict": True},
    }
    for name, setting in settings.items():
        kept = [row["label"] for row in rows if not refusal(row, **setting)]
        counts = (
            f"{kept.count(label)} of {sum(row['label'] == label for row in rows)} {label}"
            for label in ("good", "harmful")
        )
        print(f"{name}: kept {' and '.join(counts)}")
    for row in rows if "-v" in sys.argv else ():
        if row["label"] == "good" and (why := refusal(row, check_is_right=True)):
            print(f"\n{row['id']}: {row['quote']!r} -> {row['replacement']!r}\n  {why}")


if __name__ == "__main__":
    main()
