"""How a batch grows with the number of articles, and what Prefect adds to it.

    python bench/nightly.py [--articles 1000]

Every batch is the real command, under `rules`, in a fresh workspace, against one warm server.
Each article is fixed and passes; opening reviews is timed apart. It exits 1 if a target is missed.
"""

import argparse
import json
import sys
import tempfile
from pathlib import Path

from processes import Cost, measure, verdict

from copydesk.policy.nightly import NightlyPolicy
from copydesk.tools.scaffold import DATA

sys.path.append(str(Path(__file__).parents[1] / "tests"))

from support.prefect_server import COMMAND, Serving, eventually

SAMPLES = {"passed": "seed-library.md", "halted": "cycle-lanes.md"}
REVIEWS = 100
EMPTY_TASKS = """
from prefect import flow, task
from prefect.cache_policies import NO_CACHE
from prefect.task_runners import ThreadPoolTaskRunner

@task(cache_policy=NO_CACHE)
def nothing(): pass

@flow(task_runner=ThreadPoolTaskRunner({concurrency}))
def empty():
    for future in [nothing.submit() for _ in range({tasks})]:
        future.result()

empty()
"""
OPEN_REVIEWS = """
from copydesk.policy.workspace import Workspace
from copydesk_flows.sync import sync_reviews

sync_reviews(Workspace.find())
"""


class Bench:
    def __init__(self, serving: Serving) -> None:
        self.serving = serving
        self.connected = serving.env | {
            "DO_NOT_TRACK": "1",
            "PREFECT_API_URL": f"{serving.url}/api",
        }

    def workspace(self, articles: int, outcome: str) -> Path:
        folder = Path(tempfile.mkdtemp(dir=self.serving.folder.parent))
        (folder / "articles").mkdir()
        text = (DATA / "samples/articles" / SAMPLES[outcome]).read_text(encoding="utf-8")
        for number in range(articles):
            own = f"{text}\nThis notice is filed under {number}.\n"
            (folder / f"articles/{number}.md").write_text(own, encoding="utf-8")
        return folder

    def batch(self, folder: Path, env: dict[str, str], outcome: str = "passed") -> Cost:
        self.settle()
        with tempfile.TemporaryFile() as output:
            cost = measure([*COMMAND, "batch", "--format", "json"], folder, env, output)
            output.seek(0)
            outcomes = [article["outcome"] for article in json.load(output)["articles"]]
        assert outcomes == [outcome] * len(list(folder.glob("articles/*"))), set(outcomes)
        return cost

    def script(self, code: str, folder: Path) -> Cost:
        self.settle()
        return measure([sys.executable, "-c", code], folder, self.connected)

    def settle(self) -> None:
        """Let the server finish recording the last measurement before the next begins."""
        server = self.serving.serve.child("server")
        eventually(lambda: server.cpu_percent(interval=3) < 20)

    def tasks_of_last_batch(self) -> int:
        self.settle()
        run = self.serving.runs("nightly", "Completed")[-1]
        return self.serving.post("/task_runs/count", flow_runs={"id": {"any_": [run["id"]]}})

    def open_reviews(self) -> None:
        folder = self.workspace(REVIEWS, "halted")
        self.batch(folder, self.serving.env, "halted")
        cost = self.script(OPEN_REVIEWS, folder)
        assert len(self.serving.runs("review", "Suspended")) == REVIEWS
        print(f"{f'opening {REVIEWS} reviews':<28} {cost}")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--articles", type=int, default=1000)
    many = parser.parse_args().articles
    few = many // 10
    with tempfile.TemporaryDirectory() as scratch:
        Path(scratch, "served").mkdir()
        with Serving(Path(scratch, "served")) as serving:
            bench = Bench(serving)
            bench.batch(bench.workspace(5, "passed"), bench.connected)
            small = bench.batch(bench.workspace(few, "passed"), bench.connected)
            large = bench.batch(bench.workspace(many, "passed"), bench.connected)
            tasks = bench.tasks_of_last_batch()
            direct = bench.batch(bench.workspace(many, "passed"), serving.env)
            code = EMPTY_TASKS.format(tasks=tasks, concurrency=NightlyPolicy().concurrency)
            empty = bench.script(code, Path(scratch))
            print(f"{f'batch of {few:,}':<28} {small}")
            print(f"{f'batch of {many:,}':<28} {large}")
            print(f"{'the same with no server':<28} {direct}")
            print(f"{f'{tasks:,} empty tasks':<28} {empty}")
            bench.open_reviews()
    met = [
        verdict("ten times the articles, time", large.seconds / small.seconds, 11),
        verdict("ten times the articles, memory", large.megabytes / small.megabytes, 2),
        verdict("against loop plus tasks", large.seconds / (direct.seconds + empty.seconds), 1.5),
    ]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
