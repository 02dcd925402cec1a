"""Time the desk's pages with a small store and a large one.

    python bench/desk.py

The stores are filled with copies of two real runs, one halted and one passed. Times are CPU time
in this process, the median of requests that alternate between the stores.
"""

import sqlite3
import statistics
import tempfile
import time
from contextlib import ExitStack, closing
from importlib.resources import files
from pathlib import Path

from starlette.testclient import TestClient

from copydesk.policy import Policy
from copydesk.policy.workspace import Workspace
from copydesk.review.background import Background
from copydesk.runs.job import Job
from copydesk.runs.runner import run_article
from copydesk.store import Store
from copydesk.store.backends import sqlite_file
from copydesk_desk.address import Access
from copydesk_desk.app import create_app

SIZES = ((100, 5), (10_000, 500))
"""Stored runs, and how many of them wait."""
WORDS, REQUESTS = 3000, 41
SAMPLES = files("copydesk") / "data/samples/articles"


def fill(store: Store, runs: int, waiting: int) -> str:
    """Make the runs, and return the id of a waiting draft of `WORDS` words."""
    root, job = store.workspace.root, Job(store.workspace)
    short = (SAMPLES / "cycle-lanes.md").read_text("utf-8")
    body = short.rpartition("\n# ")[2].partition("\n")[2]
    texts = {
        "halted.md": short,
        "passed.md": (SAMPLES / "seed-library.md").read_text("utf-8"),
        "long.md": short + body * (WORDS // len(body.split())),
    }
    ids = {}
    for name, text in texts.items():
        (root / name).write_text(text, "utf-8")
        ids[name] = run_article(job, store, root / name).run_id or ""
    with closing(sqlite3.connect(sqlite_file(store.workspace))) as database, database:
        for number in range(runs - len(texts)):
            name = "halted.md" if number < waiting - 2 else "passed.md"
            copy(database, ids[name], f"copy-{number}", f"{number}-{name}")
            if name == "halted.md":
                (root / f"{number}-{name}").write_text(texts[name], "utf-8")
        found = database.execute("SELECT count(*), sum(outcome = 'halted') FROM run").fetchone()
        assert found == (runs, waiting), found
    return ids["long.md"]


def copy(database: sqlite3.Connection, run_id: str, new_id: str, article: str) -> None:
    for table, key in (("run", "id"), ("version", "run_id"), ("original", "run_id")):
        for row in database.execute(f"SELECT * FROM {table} WHERE {key} = ?", [run_id]).fetchall():
            values = [v.replace(run_id, new_id) if isinstance(v, str) else v for v in row]
            database.execute(f"INSERT INTO {table} VALUES ({', '.join('?' * len(row))})", values)
    database.execute("UPDATE run SET article = ? WHERE id = ?", [article, new_id])


def milliseconds(client: TestClient, path: str) -> float:
    started = time.process_time()
    client.get(path).raise_for_status()
    return 1000 * (time.process_time() - started)


def main() -> None:
    with ExitStack() as stack:
        desks = []
        for runs, waiting in SIZES:
            root = Path(stack.enter_context(tempfile.TemporaryDirectory())).resolve()
            store = stack.enter_context(Store(Workspace(root, Policy())))
            run_id = fill(store, runs, waiting)
            app = create_app(store, Background(store, lambda s=store: Job(s.workspace)), Access())
            client = stack.enter_context(TestClient(app, base_url="http://127.0.0.1"))
            first = milliseconds(client, "/")
            print(f"{runs:,} runs, {waiting} waiting: listing them at first took {first:.0f} ms")
            desks.append((client, run_id))
        for page, path in (("queue", "/"), ("filtered", "/?q=tanner"), ("draft", "/runs/{}")):
            times = [[milliseconds(c, path.format(id)) for c, id in desks] for _ in range(REQUESTS)]
            small, large = map(statistics.median, zip(*times, strict=True))
            print(f"{page:9} {small:6.1f} ms {large:6.1f} ms   ratio {large / small:.2f}")


if __name__ == "__main__":
    main()
