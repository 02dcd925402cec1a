"""A night through Message Batches beside a direct one, simulated: no real model is involved.

    python bench/message_batches.py [--articles 1000] [--words 600]

Both nights are the real command, with the judge's five-run panels, against a loopback server that
bills by Anthropic's documented rules. Of every ten articles seven pass at once, two take a round
and one takes two. It exits 1 if the texts differ or a target is missed.
"""

import argparse
import json
import os
import random
import sys
import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from threading import Lock

import psutil
from cost import ARTICLE, READ, WRITE, Provider, deduction
from processes import measure, verdict

sys.path.append(str(Path(__file__).parents[1] / "tests"))

from support.batch_server import PATH, BatchServer
from support.desk import checks_for, fenced_in
from support.model_server import KEY, KEY_ENV, MODEL, Answer

FIXES = {"somewhat more of a strain": "harder", "a thing that would be cheap": "cheap"}
FLAWS = (
    "The work is somewhat more of a strain in winter.",
    "Oil is a thing that would be cheap.",
)
INPUT, OUTPUT, IN_BATCH = 2.0, 10.0, 0.5
BEST, WORST = 0.98, 0.30
"""The cache hit rates that Anthropic quotes for batches."""
REPLY_TOKENS = 200


class Bill:
    """One account, in which a prefix that was written is found again at the given rate."""

    def __init__(self, hit_rate):
        self.hit_rate, self.chance = hit_rate, random.Random(0)
        self.warm, self.cold, self.used = Provider(), Provider(), Counter()

    def charge(self, request):
        cache = self.warm if self.chance.random() < self.hit_rate else self.cold
        usage, prefixes = cache.bill(request)
        self.warm.cached.update(prefixes)
        self.used.update(usage)
        self.used["calls"] += 1
        return usage | {"output_tokens": REPLY_TOKENS}

    def dollars(self, share=1.0, reply_tokens=REPLY_TOKENS):
        used = self.used
        cached = (
            used["cache_creation_input_tokens"] * WRITE + used["cache_read_input_tokens"] * READ
        )
        read, written = used["input_tokens"] + cached, used["calls"] * reply_tokens
        return share * (read * INPUT + written * OUTPUT) / 1e6


class Editor:
    """A judge that charges for each planted flaw, and a fixer that mends one a round."""

    def __init__(self):
        self.direct, self.best, self.worst = Bill(1), Bill(BEST), Bill(WORST)
        self.lock = Lock()

    def __call__(self, request):
        with self.lock:
            if request.path == PATH:
                self.worst.charge(request)
            usage = (self.best if request.path == PATH else self.direct).charge(request)
        return Answer(self.answer(request), usage=usage)

    def answer(self, request):
        if "replacements" in request.wants:
            spans = json.loads(fenced_in(request.text, "spans"))
            span = next(span for span in spans if span["quote"] in FIXES)
            return {"replacements": [{"id": span["id"], "text": FIXES[span["quote"]]}]}
        if "checks" in request.wants:
            return checks_for(request.text)
        return {"deductions": [deduction(f) for f in FIXES if f in request.text]}


def article(number, words):
    paragraphs, length = [], 0
    for paragraph in ARTICLE.rpartition("---\n")[2].split("\n\n"):
        if length < words and not paragraph.startswith("!["):
            paragraphs.append(paragraph.strip())
            length += len(paragraph.split())
    flaws = FLAWS[: (0, 0, 0, 0, 0, 0, 0, 1, 1, 2)[number % 10]]
    return "\n\n".join([*paragraphs, *flaws, f"This notice is filed under {number}."]) + "\n"


def night(server, arguments, batches):
    """The night's delivered texts, the cost that it reports, and what its process used."""
    kind = "batches" if batches else "direct"
    with tempfile.TemporaryDirectory(kind) as name, tempfile.TemporaryFile() as output:
        folder = Path(name)
        (folder / "articles").mkdir()
        for number in range(arguments.articles):
            (folder / f"articles/{number}.md").write_text(article(number, arguments.words), "utf-8")
        limits = {"max_cost_usd": 10_000, "max_tokens": 10**10, "poll_seconds": 0.2}
        policy = server.policy_yaml(
            nightly={"batches": batches, **limits},
            judge={"pass": 0.95},
            prices={f"anthropic/{MODEL}": {"input": INPUT, "output": OUTPUT}},
        )
        (folder / "policy.yaml").write_text(policy)
        command = [sys.executable, "-m", "copydesk_cli", "batch", "--gates", "judge"]
        env = {"PATH": os.defpath, "HOME": name, KEY_ENV: KEY}
        env["PYTHONPATH"] = os.environ.get("PYTHONPATH", "")
        cost = measure([*command, "--format", "json"], folder, env, output)
        output.seek(0)
        results = json.load(output)["articles"]
        assert not (failed := [r for r in results if r["outcome"] != "passed"]), failed[0][
            "reasons"
        ]
        texts = {path.name: path.read_bytes() for path in folder.glob("revised/articles/*")}
        return texts, sum(result["usage"]["cost_usd"] for result in results), cost


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--articles", type=int, default=1000)
    parser.add_argument("--words", type=int, default=600, help="about how long each article is")
    arguments, editor, threads = parser.parse_args(), Editor(), []

    def count_threads(action):
        if action == "retrieve":
            for child in psutil.Process().children():
                with suppress(psutil.Error):  # the direct night may have ended
                    threads.extend([child.num_threads()] * child.cwd().endswith("batches"))

    with BatchServer(editor) as server, ThreadPoolExecutor(2) as pool:
        server.fault = count_threads
        nights = pool.map(lambda batches: night(server, arguments, batches), (True, False))
        (texts, reported, cost), (direct_texts, direct_reported, direct_cost) = nights
    calls = f"{len(server.answered):,} calls in batches and {len(server.requests):,} direct"
    print(f"Simulated: {arguments.articles:,} articles, {calls}")
    print(f"in batches {cost}\ndirect     {direct_cost}")
    print(f"requests in each batch: {server.sizes}")
    print(f"most threads while a batch was out: {max(threads)}")
    for tokens in (10, REPLY_TOKENS, 2000):
        direct = editor.direct.dollars(reply_tokens=tokens)
        bills = (bill.dollars(IN_BATCH, tokens) for bill in (editor.best, editor.worst))
        best, worst = (f"${bill:.2f} ({bill / direct:.2f}x)" for bill in bills)
        print(
            f"replies of {tokens:>4} tokens: direct ${direct:.2f},"
            f" at {BEST:.0%} hits {best}, at {WORST:.0%} {worst}"
        )
    billed, direct = editor.best.dollars(IN_BATCH), editor.direct.dollars()
    same = texts == direct_texts and len(texts) == arguments.articles
    honest = abs(reported - billed) + abs(direct_reported - direct) < 0.001
    print(f"the same texts: {same}; the reported costs are the server's: {honest}")
    return 0 if verdict("at the best hit rate", billed / direct, 0.6) and same and honest else 1


if __name__ == "__main__":
    sys.exit(main())
