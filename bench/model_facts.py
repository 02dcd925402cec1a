"""How well a model fact-checks summaries against their sources, through the real facts gate.

    python bench/model_facts.py POLICY [--set ragtruth] [--count 40] [--seed 0] [-v]

POLICY is a policy file with `engine: models`; its `facts` model is called once for each summary.
Half the sample is faithful, and half has spans that the set's annotators marked as unfaithful. No
two share a source. A summary counts as flagged if any of its sentences is not confirmed, and a
marked span counts as found if a finding's sentence overlaps it.
"""

import argparse
import json
import random
import sys
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

sys.path.append(str(Path(__file__).parents[1] / "tests"))

from copydesk.article import Draft
from copydesk.gates.facts import grade
from copydesk.policy.workspace import Workspace
from copydesk.providers.base import side_by_side
from copydesk.providers.gateway import Gateway
from copydesk.scoring.gate import Context
from support.shared import SHARED

FRONT_MATTER = "---\nsources: [source.txt]\n---\n\n"


def sample(name, count, seed):
    lines = (SHARED / "summaries" / f"{name}.jsonl").read_text("utf-8").splitlines()
    rows = list(map(json.loads, lines))
    random.Random(seed).shuffle(rows)
    chosen, sources = {True: [], False: []}, set()
    for row in rows:
        side = chosen[bool(row["spans"])]
        if len(side) < count // 2 and row["source"] not in sources:
            side.append(row)
            sources.add(row["source"])
    return chosen[True] + chosen[False]


def check(row, policy):
    """The row with the gate's `claims`, each with the `marked` spans that it overlaps."""
    offline = policy.facts.model_copy(update={"search": "none", "fetch": False})
    policy = policy.model_copy(update={"facts": offline})
    with TemporaryDirectory() as folder:
        root = Path(folder).resolve()
        (root / "source.txt").write_text(row["source"], encoding="utf-8")
        draft = Draft(FRONT_MATTER + row["text"], root / "summary.md")
        claims = grade(draft, Context(Workspace(root, policy), Gateway(policy))).metrics["claims"]
    for claim in claims:
        start, end = (claim[edge] - len(FRONT_MATTER) for edge in ("start", "end"))
        claim["marked"] = [
            s["start"] for s in row["spans"] if s["start"] < end and start < s["end"]
        ]
    return row | {"claims": claims}


def report(rows, name, flags):
    faithful, unfaithful = ([r for r in rows if bool(r["spans"]) is side] for side in (False, True))
    caught, alarms = (sum(any(map(flags, r["claims"])) for r in s) for s in (unfaithful, faithful))
    found = {(r["id"], at) for r in rows for c in filter(flags, r["claims"]) for at in c["marked"]}
    balanced = (caught / len(unfaithful) + 1 - alarms / len(faithful)) / 2
    print(
        f"{name}: {caught} of {len(unfaithful)} unfaithful summaries and {alarms} of"
        f" {len(faithful)} faithful ones (balanced accuracy {balanced:.2f});"
        f" {len(found)} of {sum(len(row['spans']) for row in rows)} marked spans"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("policy", type=Path)
    parser.add_argument("--set", choices=["ragtruth", "faithbench"], default="ragtruth")
    parser.add_argument("--count", type=int, default=40)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("-v", action="store_true", help="list the claims that went the wrong way")
    options = parser.parse_args()
    check_one = partial(check, policy=Workspace.find(options.policy).policy)
    rows = side_by_side(check_one, sample(options.set, options.count, options.seed), 40)
    report(rows, "Flagged", lambda claim: claim["standing"] != "confirmed")
    report(rows, "Probably wrong", lambda claim: claim["standing"] == "probably wrong")
    claims = [claim for row in rows for claim in row["claims"]]
    sound = [claim["standing"] for claim in claims if not claim["marked"]]
    print(f"Confirmed: {sound.count('confirmed')} of {len(sound)} unmarked claims")
    for claim in claims if options.v else ():
        if bool(claim["marked"]) == (claim["standing"] == "confirmed"):
            print(f"\n{claim['standing']}: {claim['quote']}\n  {claim['why']}")


if __name__ == "__main__":
    main()
