"""Whether a house's examples stop a model judge charging one kind of wording, and nothing else.

    python bench/learning_examples.py POLICY

POLICY is a policy file with `engine: models`. For each house in `learning_examples.yaml`, the judge
grades four articles. A scripted editor waives its deductions on the liked wording and cuts the
rest. Only the examples that `learn house` then proposes are accepted. Four new articles, with other
words of the liked kind, are judged with and without them. A marked passage counts as charged if a
deduction overlaps it. With one run to a panel, that is 12 calls for each house.
"""

import json
import re
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Lock

import yaml

from copydesk import Choice, Copydesk, Decision

HOUSES = yaml.safe_load(Path(__file__).with_suffix(".yaml").read_text("utf-8"))
OPENING = Lock()
LIKED, OTHER = re.compile(r"\{(.*?)\}"), re.compile(r"\[(.*?)\]")


def unmarked(text):
    return re.sub(r"[{}\[\]]", "", text)


def touches(finding, text, words):
    at = unmarked(text).index(words)
    return bool(finding.span and finding.span.overlaps((at, at + len(words))))


def charged(results, texts, mark):
    """How many of the marked passages were charged, of how many, and the points on them."""
    on_each = [
        [f.points for f in result.findings if touches(f, text, words)]
        for result, text in zip(results, texts, strict=True)
        for words in mark.findall(text)
    ]
    return f"{sum(map(bool, on_each))} of {len(on_each)} ({sum(map(sum, on_each)):g} points)"


def grade(action, paths):
    results = list(ThreadPoolExecutor(len(paths)).map(action, paths))
    if failed := next((result for result in results if result.outcome == "error"), None):
        sys.exit(failed.reasons[0].message)
    return results


def play(name):
    house, settings = HOUSES[name], yaml.safe_load(Path(sys.argv[1]).read_text("utf-8"))
    # With a bar of 1 and no rounds, every deduction reaches the editor as it was made.
    settings |= {"loop": {"max_rounds": 0}, "judge": {"runs": 1, "pass": 1.0}}
    with TemporaryDirectory() as folder:
        (policy := Path(folder, "policy.yaml")).write_text(yaml.safe_dump(settings))
        paths = {part: [Path(folder, f"{part}-{n}.md") for n in range(4)] for part in house}
        for part, texts in house.items():
            for path, text in zip(paths[part], texts, strict=True):
                path.write_text(unmarked(text), "utf-8")
        with Copydesk.open(policy, gates=["judge"]) as desk:
            with OPENING:
                assert desk.store
            without = ThreadPoolExecutor().submit(grade, desk.check, paths["new"])
            for text, result in zip(
                house["decided"], grade(desk.run, paths["decided"]), strict=True
            ):
                waive, cut = Choice(pick="waive"), Choice(pick="fix", words="")
                choices = {
                    f.id: waive if touches(f, text, LIKED.search(text)[1]) else cut
                    for f in result.findings
                }
                decision = Decision(verb="approve", choices=choices, by="script")
                for id in desk.preview(result.run_id, decision).clashes:
                    del decision.choices[id]
                desk.using(engine="rules").decide(result.run_id, decision)
            examples = [p.lesson for p in desk.tools.house.proposals() if p.lesson.example]
            desk.tools.house.settle([lesson.id for lesson in examples], "script")
        with desk.reloaded() as taught:
            results = {"with": grade(taught.check, paths["new"]), "without": without.result()}
    return {"house": name, "examples": [lesson.title for lesson in examples]} | {
        label: {
            "liked": charged(own, house["new"], LIKED),
            "other": charged(own, house["new"], OTHER),
        }
        for label, own in results.items()
    }


if __name__ == "__main__":
    for outcome in ThreadPoolExecutor().map(play, HOUSES):
        print(json.dumps(outcome, ensure_ascii=False, indent=1))
