"""Measure the keyless fact-check.

    python bench/facts.py [PART ...] [--verifier rules|nli] [--half tuning|aside] [--scores FILE]

slips      Each article in `facts_articles/` is checked as written, and then with three slips
           planted in it. A slip counts if its finding is among the article's five greatest doubts,
           or is called probably wrong. In the true article, "probably wrong" is a false alarm.
cases      Short claims, each with a source and a label: `false` and `unknown` must not pass, `true`
           must not be called probably wrong, and `copy` must pass.
summaries  RAGTruth's summaries. One counts as flagged if anything in it is probably wrong.
claims     VitaminC, Factcheck-Bench and WiCE, scored as `copydesk eval facts` scores them.
growth     CPU time for an article and a source that both grow tenfold, to 200,000 words each.

Every set is cut in two, and only the tuning half may be looked at while changing the code. The
articles and cases were written and labelled by a model. `--scores` keeps the entailment model's
scores in a file, so that a second run takes seconds.
"""

import argparse
import dbm.dumb
import json
import math
import random
import tempfile
import time
import zlib
from collections import Counter
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import yaml

from copydesk.article import Draft
from copydesk.core.cache import Cache
from copydesk.english.words import common_words
from copydesk.gates.facts import grade
from copydesk.gates.facts.verifiers import choose_verifier
from copydesk.policy import Policy
from copydesk.policy.workspace import Workspace
from copydesk.scoring.gate import Context
from copydesk.tools.evals.facts import judge_row, read_rows, score

ROOT = Path(__file__).parents[1]
DATA = ROOT.parent / "shared" / "data"
ARTICLES = ROOT / "bench" / "facts_articles"
HALVES = ("tuning", "aside")


class Text(NamedTuple):
    """An article without front matter, its sources by name, and where it is wrong."""

    name: str
    body: str
    sources: dict[str, str]
    errors: tuple[tuple[int, int], ...] = ()


class FileCache:
    """A cache that outlives the benchmark."""

    def __init__(self, path):
        self._entries = dbm.dumb.open(path)  # noqa: SIM115

    def get(self, key, max_age=None):
        return self._entries.get(key, b"").decode() or None

    def put(self, key, value):
        self._entries[key] = value


def half_of(key):
    return HALVES[zlib.crc32(key.encode()) % 2]


def summaries(half):
    """Yield RAGTruth's summaries. Those of one source stay in one half."""
    lines = (DATA / "summaries/ragtruth.jsonl").read_text("utf-8").splitlines()
    for row in map(json.loads, lines):
        if half_of(row["id"].partition("/")[0]) == half:
            errors = tuple((span["start"], span["end"]) for span in row["spans"])
            yield Text(row["id"], row["text"], {"source.txt": row["source"]}, errors)


def articles(half):
    """Yield each article as it is, and then with its slips, about three at a time."""
    for file in sorted((ARTICLES / half).glob("*.yaml")):
        case = yaml.safe_load(file.read_text("utf-8"))
        body, sources = case["article"], case["sources"]
        yield Text(file.stem, body, sources)
        slips = sorted(case["slips"], key=lambda slip: body.index(slip[1]))
        copies = math.ceil(len(slips) / 3)
        for first in range(copies):
            slipped, errors = body, []
            for _, right, wrong in slips[first::copies]:
                assert slipped.count(right) == 1, (file.name, right)
                errors.append((slipped.index(right), slipped.index(right) + len(wrong)))
                slipped = slipped.replace(right, wrong)
            yield Text(file.stem, slipped, sources, tuple(errors))


def context_in(folder, options):
    policy = Policy.model_validate({"facts": {"verifier": options.verifier}})
    return Context(Workspace(folder, policy), cache=options.cache)


def checked(text, options):
    """Return the gate's result, and for each error the ranks of the findings on its sentence."""
    front = f"---\nsources: [{', '.join(text.sources)}]\n---\n\n"
    with tempfile.TemporaryDirectory() as folder:
        for name, source in text.sources.items():
            (Path(folder) / name).write_text(source, "utf-8")
        draft = Draft(front + text.body, Path(folder) / "article.md")
        result = grade(draft, context_in(Path(folder), options))
    errors = [(start + len(front), end + len(front)) for start, end in text.errors]
    rows = [(row["start"], row["end"]) for row in result.metrics["claims"]]
    sentences = ([(a, b) for a, b in rows if start < b and a < end] for start, end in errors)
    return result, [
        [rank for rank, f in enumerate(result.findings) if any(map(f.span.overlaps, wrong))]
        for wrong in sentences
    ]


def share(flags):
    flags = list(flags)
    return f"{sum(flags) / len(flags):.1%} ({sum(flags)} of {len(flags)})"


def measure_slips(options):
    listed, in_top, called, alarms, confirmed, sizes = [], [], [], [], [], []
    for text in articles(options.half):
        result, errors = checked(text, options)
        for ranks in errors:
            listed.append(bool(ranks))
            in_top.append(any(rank < 5 for rank in ranks))
            called.append(any(result.findings[rank].probably_wrong for rank in ranks))
        if not errors:
            alarms.append(sum(finding.probably_wrong for finding in result.findings))
            confirmed += [row["verdict"] == "supported" for row in result.metrics["claims"]]
            sizes.append(len(result.metrics["claims"]))
    print(f"Slips: listed {share(listed)}, among the five greatest doubts {share(in_top)}")
    print(f"  probably wrong {share(called)}")
    print(f"  the true articles, of {sizes} claims: probably wrong {alarms}")
    print(f"  their claims confirmed: {share(confirmed)}")


def measure_cases(options):
    outcomes = {
        "false or unknown, and passed": [],
        "true, and probably wrong": [],
        "copy, and passed": [],
    }
    passed, alarmed, copied = outcomes.values()
    cases = yaml.safe_load((ARTICLES / f"{options.half}-cases.yaml").read_text("utf-8"))
    for truth, source, article in cases:
        result, _ = checked(Text(truth, article, {"notes.md": source}), options)
        if truth == "true":
            alarmed.append(any(finding.probably_wrong for finding in result.findings))
        else:
            (copied if truth == "copy" else passed).append(result.status == "passed")
    print("Cases: " + "; ".join(f"{name} {share(flags)}" for name, flags in outcomes.items()))


def measure_summaries(options):
    results = {True: [], False: []}
    for text in summaries(options.half):
        results[bool(text.errors)].append(checked(text, options)[0])
    caught, alarmed = (
        [any(f.probably_wrong for f in result.findings) for result in results[is_wrong]]
        for is_wrong in (True, False)
    )
    accuracy = (sum(caught) / len(caught) + 1 - sum(alarmed) / len(alarmed)) / 2
    print(f"Summaries: balanced accuracy {accuracy:.3f}")
    print(f"  something is probably wrong: unfaithful {share(caught)}, faithful {share(alarmed)}")
    rows = (row for result in results[False] for row in result.metrics["claims"])
    print(
        f"  claims confirmed in faithful ones: {share(r['verdict'] == 'supported' for r in rows)}"
    )
    print(f"  unfaithful ones that pass: {share(r.status == 'passed' for r in results[True])}")


def measure_claims(options):
    verifier = choose_verifier(context_in(Path.cwd(), options))
    for name in options.sets:
        rows = read_rows(DATA / "facts" / f"{name}.jsonl")
        # VitaminC's claims come in near-identical pairs, so it is cut by page.
        keys = (row.evidence[0].url if name == "vitaminc" else row.id for row in rows)
        rows = [row for row, key in zip(rows, keys, strict=True) if half_of(key) == options.half]
        judged = [judge_row(row, verifier) for row in rows[: options.rows]]
        result = score(judged)
        passed, confirmed = result["refuted_passed"], result["verdicts"]["supported"]["recall"]
        print(
            f"{name}, {len(judged)} rows: score {result['score']:.3f}, abstaining"
            f" {result['always_abstaining']:.3f}, confirmed {confirmed:.1%},"
            f" refuted passed {'-' if passed is None else f'{passed:.1%}'}"
        )


def measure_growth(options):
    """Every sentence of the article is a source's sentence reworded, and one in five is wrong."""
    vocabulary = sorted(common_words())
    frequencies = [1 / rank for rank in range(1, len(vocabulary) + 1)]

    def seconds(words):
        chance = random.Random(words)
        pool = iter(chance.choices(vocabulary, frequencies, k=words))
        source, body = [], []
        for number in range(words // 20):
            a, b, c = (" ".join(next(pool) for _ in range(4)) for _ in range(3))
            town, cost = f"Port {number:x}x".title(), chance.randrange(100, 99_999)
            source.append(f'The {a} in {town} cost £{cost:,}, and {b} said "{c}".')
            body.append(f'In {town} the {a} cost £{cost + (number % 5 == 0):,}: "{c}", said {b}.')
        started = time.process_time()
        result, _ = checked(Text("", "\n\n".join(body), {"notes.txt": "\n".join(source)}), options)
        assert Counter(row["verdict"] for row in result.metrics["claims"]).total() == len(body)
        return time.process_time() - started

    _, *times = map(seconds, (400, 2_000, 20_000, 200_000))
    ratios = " and ".join(f"{b / a:.1f}" for a, b in pairwise(times))
    listed = ", ".join(f"{t:.2f} s" for t in times)
    print(f"2,000, 20,000 and 200,000 words each: {listed}; {ratios} times as long")


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("parts", nargs="*", default=["slips", "cases", "summaries", "claims"])
    parser.add_argument("--verifier", choices=("rules", "nli"), default="rules")
    parser.add_argument("--half", choices=HALVES, default="aside")
    parser.add_argument("--sets", nargs="+", default=["vitaminc", "factcheck-bench", "wice"])
    parser.add_argument("--rows", type=int, help="only the first rows of each set of claims")
    parser.add_argument("--scores", help="a file in which to keep the entailment model's scores")
    options = parser.parse_args()
    options.cache = FileCache(options.scores) if options.scores else Cache()
    for part in options.parts:
        globals()[f"measure_{part}"](options)


if __name__ == "__main__":
    main()
