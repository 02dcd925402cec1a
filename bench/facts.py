"""Measure the fact-check: how well the keyless verifiers do, and what each verifier costs.

python bench/facts.py [PART ...] [--verifier rules|nli] [--half tuning|aside] [--rows N]

The parts are summaries, slips, claims and figures, which are the default; and tokens, growth and
time. The first and last of those three compare with `--release`, a checkout of another version.
"""

import argparse
import json
import os
import re
import subprocess
import sys
import tempfile
import time
from collections import Counter
from dataclasses import replace
from pathlib import Path

from facts_data import DATA, DRAFTS, HALVES, ROOT, Text, articles, claims, summaries

from copydesk.article import Draft
from copydesk.evidence.extract import extract
from copydesk.gates.facts import grade
from copydesk.gates.facts.claims import find_claims
from copydesk.gates.facts.verifiers import choose_verifier, judge_claim
from copydesk.gates.facts.verifiers.rules import RulesVerifier
from copydesk.policy import Policy
from copydesk.policy.workspace import Workspace
from copydesk.scoring.gate import Context
from copydesk.tools.evals.facts import judge_rows, score

sys.path.insert(0, str(ROOT / "tests"))
from support.model_server import KEY, KEY_ENV, ModelServer

TIMED = """
import sys, time, copydesk
copydesk.check(sys.argv[1])  # loads the model
started = time.process_time()
for path in sys.argv[2:]:
    copydesk.check(path)
print(time.process_time() - started)
"""


def save(text, folder):
    """Write a text and its sources. Gives the article's path, and where its body starts."""
    folder.mkdir(exist_ok=True)
    for name, source in text.sources.items():
        (folder / name).write_text(source, "utf-8")
    front = f"---\nsources: [{', '.join(text.sources)}]\n---\n\n"
    (folder / "article.md").write_text(front + text.body, "utf-8")
    return folder / "article.md", len(front)


def context_in(folder, verifier):
    return Context(Workspace(folder, Policy.model_validate({"facts": {"verifier": verifier}})))


def checked(text, verifier):
    """The gate's result, and those of its findings that touch an error."""
    with tempfile.TemporaryDirectory() as folder:
        path, at = save(text, Path(folder))
        result = grade(Draft.read(path), context_in(Path(folder), verifier))
    errors = [(start + at, end + at) for start, end in text.errors]
    return result, [f for f in result.findings if f.span and any(map(f.span.overlaps, errors))]


def share(flags):
    flags = list(flags)
    return f"{sum(flags) / len(flags):.1%} ({sum(flags)} of {len(flags)})"


def measure_summaries(options):
    results = {True: [], False: []}
    for text in summaries(options.half):
        results[bool(text.errors)].append(checked(text, options.verifier)[0])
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


def measure_slips(options):
    """A slip counts only for a finding that the article did not have without it."""
    raised, called, alarms, confirmed, before = [], [], [], [], set()
    for text in articles(options.half):
        result, touching = checked(text, options.verifier)
        if text.errors:
            new = [f for f in touching if (f.quote, f.why) not in before]
            raised.append(bool(new))
            called.append(any(finding.probably_wrong for finding in new))
        else:
            before = {(finding.quote, finding.why) for finding in result.findings}
            alarms.append(sum(finding.probably_wrong for finding in result.findings))
            confirmed += [row["verdict"] == "supported" for row in result.metrics["claims"]]
    print(f"Slips in full articles: raised {share(raised)}, probably wrong {share(called)}")
    print(f"  the faithful articles: probably wrong {alarms}, claims confirmed {share(confirmed)}")


def measure_claims(options):
    verifier = choose_verifier(context_in(Path.cwd(), options.verifier))
    for name in options.sets:
        rows = claims(name, options.half)[: options.rows]
        result = score(list(judge_rows(rows, verifier)), verifier.name)
        passed = "-" if result.refuted_passed is None else f"{result.refuted_passed:.1%}"
        print(
            f"{name}, {len(rows)} rows: score {result.score:.3f}, abstaining"
            f" {result.always_abstaining:.3f}, confirmed {result.verdicts['supported'].recall:.1%},"
            f" refuted passed {passed}"
        )


def measure_figures(options):
    """Each post is its own source. Change one figure at a time, and see what comes back."""
    rules, tally, other = RulesVerifier(), Counter(), None
    for file in sorted((DATA / "human-articles").rglob("*.md"))[: options.rows]:
        source = extract(file.read_bytes(), file.name)
        for claim, *_ in find_claims(Draft.read(file)):
            tally["own post", judge_claim(claim, [source], rules).label] += 1
            if other:
                tally["another post", judge_claim(claim, [other], rules).label] += 1
            if figure := re.search(
                r"(?<![\w.,:/-])[1-4](?=\d+(?:,\d{3})*(?:%| [a-z]))", claim.text
            ):
                at = figure.start()
                text = claim.text[:at] + str(int(figure[0]) + 5) + claim.text[at + 1 :]
                verdict = judge_claim(replace(claim, text=text), [source], rules)
                tally["planted error", outcome(verdict, text, claim.text)] += 1
        other = source
    for group in ("own post", "another post", "planted error"):
        counts = ", ".join(f"{n} {what}" for (g, what), n in sorted(tally.items()) if g == group)
        print(f"{group}: {counts}")


def outcome(verdict, wrong, right):
    for change in sorted(verdict.corrections, key=lambda change: -change.start):
        wrong = wrong[: change.start] + change.text + wrong[change.end :]
    if not verdict.corrections:
        return verdict.label
    return "corrected" if wrong == right else "miscorrected"


def run_with(checkout, *arguments, folder):
    """Run Python on one version of copydesk, with no key but a dummy."""
    code = os.pathsep.join(str(checkout / part) for part in ("pipeline", "cli", "flows"))
    kept = {
        name: value
        for name, value in os.environ.items()
        if name.startswith(("HF_", "OMP_", "SSL_"))
    }
    bare = kept | {"PYTHONPATH": code, "HOME": str(Path.home()), KEY_ENV: KEY}
    command = [sys.executable, *map(str, arguments)]
    return subprocess.run(command, cwd=folder, env=bare, stdout=subprocess.PIPE, text=True).stdout


def measure_tokens(options):
    def answer(request):
        if "verdicts" not in request.wants:
            return {"quotes": [], "why": "", "verdict": "unsupported"}
        numbers = re.findall(r"\[(\d+)\] ", request.text)
        return {"verdicts": [{"id": n, "verdict": "unsupported"} for n in numbers]}

    sizes = []
    for checkout in (options.release, ROOT):
        with tempfile.TemporaryDirectory() as folder, ModelServer(answer) as server:
            for file in (DATA / "drafts").iterdir():
                (Path(folder) / file.name).write_bytes(file.read_bytes())
            (Path(folder) / "policy.yaml").write_text(server.policy_yaml(facts={"search": "none"}))
            run_with(
                checkout, "-m", "copydesk_cli", "check", *DRAFTS, "--gates", "facts", folder=folder
            )
            sent = (
                request.text + json.dumps(request["output_config"]) for request in server.requests
            )
            sizes.append(sum(map(len, sent)) // 4)
            print(f"{checkout}: {len(server.requests)} calls, about {sizes[-1]:,} input tokens")
    print(f"Input tokens on the three drafts: {sizes[1] / sizes[0]:.2f} of the release's")


def measure_time(options):
    seconds = []
    with tempfile.TemporaryDirectory() as folder:
        (Path(folder) / "policy.yaml").write_text("facts: {verifier: nli}")
        texts = list(summaries(options.half))[: options.rows]
        paths = [save(text, Path(folder) / str(n))[0] for n, text in enumerate(texts)]
        for checkout in (options.release, ROOT):
            seconds.append(float(run_with(checkout, "-c", TIMED, *paths, folder=folder)))
    old, new = seconds
    print(f"nli on {len(paths) - 1} summaries: {new:.1f} s against {old:.1f} s, {new / old:.2f}")


def measure_growth(options):
    """The article and its source both grow, and no sentence is in two of the texts."""

    def seconds(first, size):
        towns = [f"Port {n:x}x".title() for n in range(first, first + size)]
        source = (
            f"The ferry from {town} carried {n + 900} people." for n, town in enumerate(towns)
        )
        body = (f"In all, {n + 900} people took the {town} ferry." for n, town in enumerate(towns))
        started = time.process_time()
        checked(Text("", "\n\n".join(body), {"notes.txt": "\n".join(source)}, []), "rules")
        return time.process_time() - started

    _, small, large = seconds(0, 20), seconds(100, 200), seconds(1000, 2000)
    print(f"Ten times the claims: {large:.1f} s against {small:.2f} s, {large / small:.1f} times")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=["summaries", "slips", "claims", "figures"])
    parser.add_argument("--verifier", choices=("rules", "nli"), default="rules")
    parser.add_argument("--half", choices=HALVES, default="aside")
    parser.add_argument("--sets", nargs="+", default=["vitaminc", "factcheck-bench", "wice"])
    parser.add_argument("--rows", type=int, help="only the first rows, posts or timed summaries")
    parser.add_argument("--release", type=Path, help="a checkout of the version to compare with")
    options = parser.parse_args()
    if {"tokens", "time"} & set(options.parts) and not options.release:
        parser.error("tokens and time need --release")
    for part in options.parts:
        globals()[f"measure_{part}"](options)


if __name__ == "__main__":
    main()
