"""Fit the points of the weak rules, and show how well a fit carries to text that it never saw.

python bench/tells_fit.py           the fit, cross-validated and with each domain left out
python bench/tells_fit.py --write   also write the points into the rule pack

A weak rule's points follow the log of how much more often machines use it than people, with the
Markdown articles as half of the human side. Rules that count alone keep their set points.
"""

import re
import sys
from collections import Counter, defaultdict
from math import log
from statistics import fmean
from typing import NamedTuple

from tells_data import SETS, auroc, documents, human_articles

from copydesk.article import Draft
from copydesk.policy.tells import TellsPolicy
from copydesk.rules.hits import Hit, find_hits
from copydesk.rules.pack import FOLDER, built_in, load_pack
from copydesk.rules.weigh import chargeable, one_per_place, price

SMOOTHING = 0.08  # uses per 1,000 words added to both rates, so that a rare rule stays modest
POINTS_PER_LOG, LEAST, MOST = 1.25, 1.0, 3.5
FOLDS = 5
# The sets are flattened to one paragraph, have had their typography changed, and hold few posts.
UNFITTED = {
    "bold-labels",
    "scattered-bold",
    "stock-heading",
    "dead-metaphor",
    "knowing-gloss",
    "sincerity",
    "dash",
    "paired-dash",
}


class Sample(NamedTuple):
    draft: Draft
    domain: str
    machine: bool
    hits: list[Hit]


Fit = dict[str, float]
"""Points, by rule."""


def samples() -> list[Sample]:
    pack = load_pack(TellsPolicy())
    rows = [*documents(), *((draft, "markdown", False) for draft in human_articles())]
    return [Sample(*row, find_hits(row[0], pack)) for row in rows]


def rates(group: list[Sample]) -> dict[str, float]:
    """Each rule's uses per 1,000 words, as a mean over the domains."""
    found: dict[str, float] = defaultdict(float)
    domains = {sample.domain for sample in group}
    for domain in domains:
        own = [sample for sample in group if sample.domain == domain]
        words = sum(sample.draft.prose.word_count for sample in own)
        for rule, count in Counter(hit.rule.id for s in own for hit in s.hits).items():
            found[rule] += count * 1000 / words / len(domains)
    return found


def fit(training: list[Sample]) -> Fit:
    machine = rates([sample for sample in training if sample.machine])
    markdown = [sample for sample in training if sample.domain == "markdown"]
    blogs = rates(markdown)
    others = rates([s for s in training if not s.machine and s.domain != "markdown"])
    points = {}
    for rule in built_in().values():
        if rule.weak and rule.id not in UNFITTED:
            human = (blogs[rule.id] + others[rule.id]) / 2
            ratio = (machine[rule.id] + SMOOTHING) / (human + SMOOTHING)
            points[rule.id] = min(MOST, max(LEAST, round(POINTS_PER_LOG * log(ratio) * 4) / 4))
    return points


def points_per_word(sample: Sample, fitted: Fit) -> float:
    prose = sample.draft.prose
    hits, _ = one_per_place(
        [
            Hit(rule.model_copy(update={"points": fitted.get(rule.id, rule.points)}), place)
            for rule, place in sample.hits
            if not rule.slip
        ]
    )
    charged = chargeable(hits, prose.text, prose.word_count, {})
    return (
        sum(price(hit.rule.points, prose.word_count, weak=hit.rule.weak) for hit in charged)
        / prose.word_count
    )


def report(title: str, scored: list[tuple[Sample, Fit]]) -> None:
    figures = []
    for name in SETS:
        own = [(sample, fitted) for sample, fitted in scored if sample.domain == name]
        scores = [points_per_word(*row) for row in own]
        figures.append(auroc(scores, [sample.machine for sample, _ in own]))
    each = "  ".join(f"{name} {figure:.3f}" for name, figure in zip(SETS, figures, strict=True))
    print(f"{title:<18}AUROC {fmean(figures):.3f}  {each}")


def held_out(everything: list[Sample], parts: list[object]) -> list[tuple[Sample, Fit]]:
    """Each sample with a fit made without its part."""
    rows = list(zip(everything, parts, strict=True))
    needed = {part for sample, part in rows if sample.domain in SETS}
    fits = {out: fit([sample for sample, part in rows if part != out]) for out in needed}
    return [(sample, fits[part]) for sample, part in rows if sample.domain in SETS]


def write(points: dict[str, float]) -> None:
    def refit(entry: re.Match[str]) -> str:
        return f"{entry[1]}{points[entry[2]]:g}" if entry[2] in points else entry[0]

    for path in FOLDER.glob("*.yaml"):
        text = path.read_text("utf-8")
        path.write_text(re.sub(r"(- id: (\S+)\n.*\n  points: )\S+", refit, text), "utf-8")


def main() -> None:
    everything = samples()
    fitted = fit(everything)
    report("all data", [(sample, fitted) for sample in everything])
    report(f"{FOLDS}-fold", held_out(everything, [at % FOLDS for at in range(len(everything))]))
    # The two news sets are one domain, and leave together.
    report("domain left out", held_out(everything, [s.domain.split("_")[0] for s in everything]))
    if "--write" in sys.argv:
        write(fitted)


if __name__ == "__main__":
    main()
