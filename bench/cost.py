"""The cost and time of a three-round revision, simulated: no real model is involved.

    python bench/cost.py [--seconds 5]

It runs the real command, all four gates, against a loopback server with a fixed latency that bills
by Anthropic's documented caching rules. It exits 1 if a target is missed.
"""

import argparse
import hashlib
import json
import os
import re
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

from copydesk.article import Draft
from copydesk.gates.facts.claims import find_statements

sys.path.append(str(Path(__file__).parents[1] / "tests"))

from support.desk import checks_for
from support.drawings import STYLES, draw
from support.model_server import KEY, KEY_ENV, Answer, ModelServer

ARTICLE = Path(__file__).with_name("cost_article.md").read_text(encoding="utf-8")
FIXES = {
    "that is really rather more difficult": "that is harder",
    "talk of the kind that is about": "about",
    "is a thing that would be an easy thing": "would be easy",
}
ROUNDS = len(FIXES)
WRITE, READ = 1.25, 0.1
SHORTEST_CACHED_PREFIX = 1024
FIRST_TOKEN = 0.1
"""The share of a call's time that passes before its first token."""

CLAIMS = [p.claim.text for p in find_statements(Draft(ARTICLE)) if not p.claim.is_plain]


class Provider:
    """A judge that charges for each planted flaw, and a fixer that mends one a round."""

    def __init__(self):
        self.cached = set()
        self.judge_input = Counter()
        self.checked = {"claims": Counter(), "images": Counter()}

    def __call__(self, request):
        usage, prefixes = self.bill(request)
        return Answer(
            self.answer(request, usage),
            usage={**usage, "output_tokens": 200},
            first_token=lambda: self.cached.update(prefixes),  # until then, every twin misses
        )

    def bill(self, request):
        """Read the longest marked prefix that is cached, and write up to the last marker."""
        digest = hashlib.sha256(json.dumps([request["model"], request["output_config"]]).encode())
        total, prefixes = 0, {}
        for block in request.blocks:
            digest.update(json.dumps([block.get("text"), block.get("source")]).encode())
            total += len(block["text"]) // 4 if block["type"] == "text" else 800
            if "cache_control" in block and total >= SHORTEST_CACHED_PREFIX:
                prefixes[digest.hexdigest()] = total
        read = max((size for key, size in prefixes.items() if key in self.cached), default=0)
        marked = max(prefixes.values(), default=0)
        return {
            "input_tokens": total - marked,
            "cache_creation_input_tokens": marked - read,
            "cache_read_input_tokens": read,
        }, prefixes

    def answer(self, request, usage):
        match request["model"]:
            case "judge":
                self.judge_input.update(usage)
                return {"deductions": [deduction(flaw) for flaw in FIXES if flaw in request.text]}
            case "fixer":
                quote = json.loads(fenced("spans", request))[0]["quote"]
                return {"replacements": [{"id": 1, "text": FIXES[quote]}]}
            case "meaning":
                return checks_for(request.text)
            case "facts":
                sentences = numbered(fenced("article", request))
                self.checked["claims"].update(text for text in sentences.values() if text in CLAIMS)
                return {"verdicts": [verdict(*sentence) for sentence in sentences.items()]}
            case "images":
                self.checked["images"][request.blocks[-1]["source"]["data"]] += 1
                return {"differs": "", "broken_rule": None, "follows_style": True}
        return {"deductions": []}

    def share_of_uncached(self):
        used = self.judge_input
        written, read = used["cache_creation_input_tokens"], used["cache_read_input_tokens"]
        return (used["input_tokens"] + written * WRITE + read * READ) / used.total()


def deduction(quote):
    return {
        "category": "hard_tells",
        "points": 23,  # scaled down for this article's length, one still fails it
        "quote": quote,
        "why": "Padding.",
        "fix": "Cut.",
    }


def numbered(article):
    """The sentences that the facts model is asked about. One may run on into unnumbered text."""
    found = re.findall(r"\[(\d+)\] (.*?)(?= \[\d+\] |$)", article, re.M)
    return {int(n): next((c for c in CLAIMS if text.startswith(c)), text) for n, text in found}


def verdict(number, text):
    quotes = [text] if text in CLAIMS else []
    return {"id": number, "quotes": quotes, "verdict": "supported" if quotes else "not_a_claim"}


def fenced(label, request):
    return re.search(rf"<({label}-\w+)>\n(.*?)\n</\1>", request.text, re.S)[2]


def set_up(folder, server):
    # A model for each role lets the server tell the roles apart.
    roles = ("judge", "fixer", "meaning", "tells", "facts", "images")
    policy = server.policy_yaml(
        models={role: f"anthropic/{role}" for role in roles},
        facts={"search": "none"},
        images={"style": "Flat colour, no outlines."},
    )
    (folder / "policy.yaml").write_text(policy)
    (folder / "article.md").write_text(ARTICLE, encoding="utf-8")
    notes = (f"Confirmed: {claim}\n\n" for claim in CLAIMS)
    (folder / "notes.txt").write_text("".join(notes), encoding="utf-8")
    for name in ("hut", "gates"):
        draw(next(iter(STYLES)), name).save(folder / f"{name}.png")


def revise(provider, seconds):
    """The run's result, its seconds from the first request on, and the seconds before that."""
    timing = {"latency": seconds * FIRST_TOKEN, "writing": seconds * (1 - FIRST_TOKEN)}
    with tempfile.TemporaryDirectory() as folder, ModelServer(provider, **timing) as server:
        set_up(Path(folder), server)
        command = [Path(sys.executable).with_name("copydesk"), "run", "article.md"]
        bare = {"PATH": os.defpath, "HOME": folder, KEY_ENV: KEY}
        began = time.monotonic()
        done = subprocess.run(
            [*command, "--format", "json"], cwd=folder, env=bare, stdout=subprocess.PIPE
        )
        ended, first = time.monotonic(), server.requests[0].at
        return json.loads(done.stdout)["articles"][0], ended - first, first - began


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--seconds", type=float, default=5, help="how long each call takes")
    seconds, provider = parser.parse_args().seconds, Provider()
    result, took, start_up = revise(provider, seconds)
    if result["outcome"] != "passed" or len(result["scores"]) != ROUNDS + 1:
        sys.exit(f"not a three-round revision: {result['scores']}, {result['reasons']}")

    claims, images = provider.checked.values()
    most_checks = max(n / CLAIMS.count(claim) for claim, n in claims.items())  # a title repeats
    chain = (
        3 * ROUNDS + 1
    ) * seconds  # a grading, then each round's fix, meaning check and grading
    rows = [
        ("judge's input, as a share of the uncached price", provider.share_of_uncached(), 0.35),
        (f"most checks of one claim, of {len(claims)}", most_checks, 1),
        (f"most three-run panels on one image, of {len(images)}", max(images.values()) / 3, 1),
        (f"time over the chain of calls, {took:.1f} s / {chain:g} s", took / chain, 1.2),
        (f"the same with the start-up, {start_up:.1f} s more", (start_up + took) / chain, 1.2),
    ]
    print(f"Simulated: {ROUNDS} rounds, {result['usage']['calls']} calls of {seconds:g} s each")
    for label, value, target in rows:
        print(f"{label:<52}{value:6.2f}  at most {target:<5}{'MISSED' * (value > target)}")
    return int(any(value > target for _, value, target in rows))


if __name__ == "__main__":
    sys.exit(main())
