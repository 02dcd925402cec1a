"""Measure the tells gate through the `copydesk` command, under `rules` and the default policy.

python bench/tells.py           the figures
python bench/tells.py --edits   also print every edit that `run` made, to be read
python bench/tells.py --tuning  use the halves that the rules were written with, not those set aside

AUROC ranks documents by points per word. A text is under the bar if its tells score is below 0.90.
Slips cost no points, so the texts that they hold are counted apart.
"""

import json
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import fmean

from tells_data import (
    CURRENT,
    SETS,
    auroc,
    current_prose,
    documents,
    edits_touched,
    glossy_drafts,
    human_articles,
    lamp,
)

from copydesk.article import Draft

COMMAND = (sys.executable, "-m", "copydesk_cli")
BAR = 0.9
HELD_OUT = "--tuning" not in sys.argv


def results(drafts: list[Draft], *arguments: str) -> list[dict]:
    """One command's result for each draft, from an empty workspace."""
    with tempfile.TemporaryDirectory() as folder:
        names = [f"{number:04}.md" for number in range(len(drafts))]
        for name, draft in zip(names, drafts, strict=True):
            Path(folder, name).write_bytes(draft.to_bytes())
        command = [*COMMAND, *arguments, *names, "--format", "json"]
        ran = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    if ran.returncode > 1:
        sys.exit(ran.stderr)
    return json.loads(ran.stdout)["articles"]


def words(draft: Draft) -> int:
    return draft.prose.word_count


def per_thousand(rows: list[tuple[Draft, dict]]) -> float:
    return (
        1000
        * sum(f["points"] > 0 for _, r in rows for f in r["findings"])
        / sum(words(d) for d, _ in rows)
    )


def is_under(result: dict) -> bool:
    return result["score"] is not None and result["score"] < BAR


def share_failing(rows: list[tuple[Draft, dict]]) -> float:
    return fmean(is_under(r) for draft, r in rows if words(draft) >= 200)


def points_per_word(draft: Draft, result: dict) -> float:
    return sum(f["points"] for f in result["findings"]) / words(draft)


def show_offers(label: str, checked: list[dict]) -> None:
    found = [finding for result in checked for finding in result["findings"]]
    fix, offer = (fmean(f[key] is not None for f in found) for key in ("replacement", "suggestion"))
    print(f"{label}: of {len(found)} findings, {fix:.0%} carry a fix and {offer:.0%} a suggestion")


def show_edits(revised: list[dict]) -> None:
    for result in revised if "--edits" in sys.argv else ():
        for edit in result["edits"]:
            print(f"  {result['path']} {edit['rule']}: {edit['before']!r} -> {edit['after']!r}")


def markdown() -> None:
    drafts = human_articles()
    rows = list(zip(drafts, results(drafts, "check", "--gates", "tells"), strict=True))
    print(f"human Markdown: {per_thousand(rows):.2f} findings per 1,000 words")
    revised = results(drafts, "run")
    untouched = sum(r["outcome"] == "passed" and not r["edits"] for r in revised)
    # The posts' images are not in the data.
    no_image = sum(any(f["rule"] == "missing-image" for f in r["findings"]) for r in revised)
    print(f"human Markdown: {untouched} of {len(drafts)} pass `run` with no edit")
    held = sum(any(f["blocking"] for f in r["findings"]) for r in revised)
    print(f"human Markdown: {no_image} halt for an image that is not on disk, {held} for a slip")
    show_edits(revised)


def document_sets() -> None:
    everything = documents()
    checked = results([document.draft for document in everything], "check", "--gates", "tells")
    rows = list(zip(everything, checked, strict=True))
    figures = []
    for name in SETS:
        own = [(document, result) for document, result in rows if document.domain == name]
        scores = [points_per_word(d.draft, r) for d, r in own]
        figures.append(auroc(scores, [document.machine for document, _ in own]))
        rate = per_thousand([(d.draft, r) for d, r in own if not d.machine])
        print(f"{name}: AUROC {figures[-1]:.3f}, {rate:.1f} findings per 1,000 human words")
    human = [(d.draft, r) for d, r in rows if not d.machine]
    machine = [(d.draft, r) for d, r in rows if d.machine]
    print(f"mean AUROC {fmean(figures):.3f}")
    print(f"human documents: {per_thousand(human):.1f} findings per 1,000 words")
    for label, group in (("machine", machine), ("human", human)):
        print(f"{label} documents of 200 words or more: {share_failing(group):.0%} under the bar")
    show_offers("machine", [result for _, result in machine])
    fixes(machine)


def current_sets() -> None:
    everything = current_prose(held_out=HELD_OUT)
    checked = results([document.draft for document in everything], "check", "--gates", "tells")
    for name in CURRENT:
        own = [(d, r) for d, r in zip(everything, checked, strict=True) if d.domain == name]
        figure = auroc([points_per_word(d.draft, r) for d, r in own], [d.machine for d, _ in own])
        print(f"{name}: AUROC {figure:.3f}")
        for label, machine in (("machine", True), ("human", False)):
            group = [(d.draft, r) for d, r in own if d.machine == machine]
            under = sum(is_under(result) for _, result in group)
            held = sum(any(f["blocking"] for f in result["findings"]) for _, result in group)
            rate = per_thousand(group)
            print(
                f"  {label}: {under} of {len(group)} under the bar, {held} held by a slip,"
                f" {rate:.1f} findings per 1,000 words"
            )
        show_offers("  machine", [result for document, result in own if document.machine])


def glossy() -> None:
    marked = glossy_drafts(held_out=HELD_OUT)
    drafts = [Draft.read(path) for path in marked]
    checked = results(drafts, "check", "--gates", "tells")
    found = []
    for draft, passages, result in zip(drafts, marked.values(), checked, strict=True):
        for passage in passages:
            start, end = (at := draft.text.rindex(passage)), at + len(passage)
            found.append(any(f["start"] < end and start < f["end"] for f in result["findings"]))
    print(f"glossy drafts: {sum(found)} of {len(found)} marked passages found")
    scores = [r["score"] for r in results(drafts, "run", "--gates", "tells")]
    print(f"glossy drafts: scores after `run` {scores}")
    show_offers("glossy drafts", checked)


def fixes(machine: list[tuple[Draft, dict]]) -> None:
    revised = results([draft for draft, _ in machine], "run", "--gates", "tells")
    found = sum(len(result["findings"]) for _, result in machine)
    edits = sum(len(result["edits"]) for result in revised)
    refused = sum(len(round["refused"]) for result in revised for round in result["rounds"])
    print(f"machine: {edits} of {found} findings fixed ({edits / found:.1%}), {refused} refused")
    show_edits(revised)


def professional_edits() -> None:
    paragraphs = lamp()
    checked = results([paragraph.draft for paragraph in paragraphs], "check", "--gates", "tells")
    quoted = [[(f["start"], f["end"]) for f in result["findings"]] for result in checked]
    touched, precision = edits_touched(paragraphs, quoted)
    print(f"LAMP: {touched:.1%} of edits touched, at character precision {precision:.3f}")


if __name__ == "__main__":
    markdown()
    document_sets()
    current_sets()
    glossy()
    professional_edits()
