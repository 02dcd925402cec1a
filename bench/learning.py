"""What `learn house` saves a simulated house, and what it wrongly takes away.

    python bench/learning.py [--taste rules phrases both] [--seeds 0 1 2] [--tuning]

A scripted editor reviews the first 200 machine-written posts of `current-prose` in file order,
under the default policy. One choice in ten is a coin toss. Every proposal is accepted after each
tenth post, and "Always allow this" is never used. The tastes are fixed by the seed:

- `rules`: it waives a third of the rules.
- `phrases`: it waives a third of the phrases, whatever their rule. Most of those never recur.
- `both`: it waives a quarter of the rules, and a third of the 30 phrases that are charged most.

The figures compare `check` on the last 50 posts, as each arrived, with `check` under no learning.
`--tuning` uses the 133 other machine-written posts. Thresholds were checked on both sets, so
neither is set aside.
"""

import argparse
import json
import random
import tempfile
from collections import Counter
from pathlib import Path

from copydesk import Choice, Copydesk, Decision
from copydesk.core.result import Edit, Finding

DATA = Path(__file__).parents[2] / "shared" / "data" / "current-prose"
POSTS, MEASURED, APPLY_EVERY, NOISE = 200, 50, 10, 0.1
GATES = ("tells", "judge")


def posts(*, tuning: bool) -> list[str]:
    files = (DATA / f"{name}.jsonl" for name in ("blogs2026", "webposts", "wiki2025"))
    rows = (json.loads(line) for f in files for line in f.read_text("utf-8").split("\n") if line)
    texts = [row["text"] for row in rows if row["label"] == "ai"]
    return texts[POSTS:] if tuning else texts[:POSTS]


def words(flaw: Finding | Edit) -> str:
    quote = flaw.before if isinstance(flaw, Edit) else flaw.quote
    return (flaw.match or quote or "").lower().strip(" ,.")


class ScriptedHouse:
    def __init__(self, taste: str, seed: int, common: set[str]) -> None:
        self.taste, self.seed, self.common = taste, seed, common
        self.chance = random.Random(seed)

    def likes(self, name: str | None, share: float) -> bool:
        return random.Random(f"{self.seed} {name}").random() < share

    def waives(self, flaw: Finding | Edit) -> bool:
        if flaw.hard_fail or flaw.rule == "broken-link":
            return False
        if self.taste == "rules":
            return self.likes(flaw.rule, 1 / 3)
        likes_phrase = self.likes(words(flaw), 1 / 3)
        if self.taste == "phrases":
            return likes_phrase
        return self.likes(flaw.rule, 1 / 4) or (likes_phrase and words(flaw) in self.common)

    def review(self, desk: Copydesk, run_id: str) -> None:
        review, choices = desk.review(run_id), {}
        for item in review.items:
            is_random = self.chance.random() < NOISE
            if self.chance.random() < 0.5 if is_random else self.waives(item.subject):
                choices[item.id] = Choice(pick="undo" if item.kind == "edit" else "waive")
            elif "accept" in item.options:
                choices[item.id] = Choice(pick="accept")
            elif "fix" in item.options:  # learning reads what was chosen, and not how it reads
                choices[item.id] = Choice(pick="fix", words="")
        for id in desk.preview(run_id, Decision(choices=choices)).clashes:
            del choices[id]
        if choices or review.result.outcome == "halted":
            desk.decide(run_id, Decision(verb="approve", choices=choices, by="script"))


def workspace(folder: str, texts: list[str]) -> tuple[Copydesk, list[Path]]:
    (policy := Path(folder, "policy.yaml")).write_text("engine: rules\n")
    paths = [Path(folder, f"{number:03}.md") for number in range(len(texts))]
    for path, text in zip(paths, texts, strict=True):
        path.write_text(text, "utf-8")
    return Copydesk.open(policy, gates=GATES), paths


def findings(desk: Copydesk, path: Path) -> list[Finding]:
    """What `check` raises. Links are left out: the posts were taken away from their sites."""
    return [finding for finding in desk.check(path).findings if finding.rule != "broken-link"]


def play(house: ScriptedHouse, texts: list[str]) -> tuple[list[list[Finding]], Counter[str]]:
    """The findings of the last posts, and how many lessons of each kind were learned."""
    found = []
    with tempfile.TemporaryDirectory() as folder:
        desk, paths = workspace(folder, texts)
        for number, path in enumerate(paths, 1):
            if number > len(paths) - MEASURED:
                found.append(findings(desk, path))
            house.review(desk, desk.run(path).run_id)
            if number % APPLY_EVERY == 0:
                desk.tools.house.settle(None, "script")
                with desk:
                    desk = desk.reloaded()
        with desk:
            return found, Counter(lesson.kind for lesson in desk.tools.house.lessons())


def is_among(finding: Finding, others: list[Finding]) -> bool:
    return any(finding.overlaps(f) if finding.span else f.rule == finding.rule for f in others)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    tastes = ["rules", "phrases", "both"]
    parser.add_argument("--taste", nargs="+", choices=tastes, default=tastes)
    parser.add_argument("--seeds", nargs="+", type=int, default=[0, 1, 2])
    parser.add_argument("--tuning", action="store_true")
    options = parser.parse_args()
    texts = posts(tuning=options.tuning)
    with tempfile.TemporaryDirectory() as folder:
        desk, paths = workspace(folder, texts)
        unlearned = [findings(desk, path) for path in paths]
    charged = Counter(words(finding) for found in unlearned for finding in found)
    common, before = {phrase for phrase, _ in charged.most_common(30)}, unlearned[-MEASURED:]
    for taste in options.taste:
        for seed in options.seeds:
            house = ScriptedHouse(taste, seed, common)
            after, lessons = play(house, texts)
            was, now = (sum(house.waives(f) for fs in side for f in fs) for side in (before, after))
            kept = [
                is_among(finding, later)
                for earlier, later in zip(before, after, strict=True)
                for finding in earlier
                if not house.waives(finding)
            ]
            print(
                f"simulated {taste} {seed}: waived {was} -> {now} ({1 - now / was:.0%} down);"
                f" mended still raised {sum(kept)} of {len(kept)} ({sum(kept) / len(kept):.1%});"
                f" lessons {dict(lessons)}",
                flush=True,
            )


if __name__ == "__main__":
    main()
