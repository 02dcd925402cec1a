"""Score the keyless verifiers on three public sets, and the corrections on planted errors.

python bench/facts.py [--nli] [--half 0|1] [--rows N]
"""

import argparse
import re
import time
import zlib
from collections import Counter
from dataclasses import replace
from pathlib import Path

from copydesk.article import Draft
from copydesk.evidence.extract import extract
from copydesk.gates.facts.claims import find_claims
from copydesk.gates.facts.verdict import ClaimVerdict
from copydesk.gates.facts.verifiers import judge_claim
from copydesk.gates.facts.verifiers.nli import NliVerifier
from copydesk.gates.facts.verifiers.rules import RulesVerifier
from copydesk.policy import Policy
from copydesk.tools.evals.facts import judge_rows, read_rows, score

DATA = Path(__file__).parents[2] / "shared" / "data"
SETS = ("vitaminc", "factcheck-bench", "wice")


class WordOverlap:
    """The baseline: supported if the evidence has 70% of the claim's words."""

    name = "overlap"

    def verify(self, claim, documents):
        wanted = set(re.findall(r"\w+", claim.text.lower()))
        given = set(re.findall(r"\w+", " ".join(d.text for d in documents).lower()))
        return (
            ClaimVerdict(label="supported")
            if len(wanted & given) >= 0.7 * len(wanted)
            else ClaimVerdict()
        )


def half_of(row, name):
    # VitaminC's rows come in near-identical pairs, so it is split by page.
    return zlib.crc32((row.evidence[0].url if name == "vitaminc" else row.id).encode()) % 2


def percent(share):
    return "-" if share is None else f"{share:.1%}"


def verifier_table(verifiers, half, most):
    print("| Set | Rows | Verifier | Score | Abstaining | Confirmed | Refuted passed | CPU s |")
    print("|---" * 8 + "|")
    for name in SETS:
        rows = read_rows(DATA / "facts" / f"{name}.jsonl")
        rows = [row for row in rows if half in (None, half_of(row, name))][:most]
        for verifier in verifiers:
            started = time.process_time()
            result = score(list(judge_rows(rows, verifier)), verifier.name)
            print(
                f"| {name} | {len(rows)} | {verifier.name.split()[0]} | {result.score:.3f}"
                f" | {result.always_abstaining:.3f}"
                f" | {percent(result.verdicts['supported'].recall)}"
                f" | {percent(result.refuted_passed)} | {time.process_time() - started:.0f} |",
                flush=True,
            )


def planted_errors():
    """Each post is its own source. Change one figure at a time, and see what comes back."""
    rules, tally, other = RulesVerifier(), Counter(), None
    for file in sorted((DATA / "human-articles").rglob("*.md")):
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


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--nli", action="store_true", help="the entailment model alone (slow)")
    parser.add_argument("--half", type=int, choices=(0, 1), help="one fixed half of each set")
    parser.add_argument("--rows", type=int, help="only the first rows of each set")
    options = parser.parse_args()
    if options.nli:
        verifier_table([NliVerifier(Policy().facts.nli_model)], options.half, options.rows)
    else:
        verifier_table([WordOverlap(), RulesVerifier()], options.half, options.rows)
        planted_errors()


if __name__ == "__main__":
    main()
