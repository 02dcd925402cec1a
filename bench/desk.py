"""Time the desk's pages with a small store and a large one.

    python bench/desk.py

The stores are filled with copies of two real runs, one halted and one passed. "draft" is a page
of 3,000 words, "sourced" one with 60 listed sentences, and "confirm" the save after one key there.
Times are CPU time in this process, the median of requests that alternate between the stores.
"""

import sqlite3
import statistics
import tempfile
import time
from contextlib import ExitStack, closing
from importlib.resources import files
from pathlib import Path

from starlette.testclient import TestClient

from copydesk.api import Copydesk
from copydesk.store.database import sqlite_file
from copydesk_desk.address import Access
from copydesk_desk.server import create_app

SIZES = ((100, 5), (10_000, 500))
"""Stored runs, and how many of them wait."""
WORDS, CLAIMS, REQUESTS = 3000, 60, 21
SAMPLES = files("copydesk") / "data/samples/articles"


def fill(api: Copydesk, runs: int, waiting: int) -> dict[str, str]:
    """Make the runs, and return the real ones' ids by file name."""
    root = api.workspace.root
    short = (SAMPLES / "cycle-lanes.md").read_text("utf-8")
    body = short.rpartition("\n# ")[2].partition("\n")[2]
    sentences = (f"Some {day * 7} people crossed by ferry on day {day}." for day in range(CLAIMS))
    texts = {
        "halted.md": short,
        "passed.md": (SAMPLES / "seed-library.md").read_text("utf-8"),
        "long.md": short + body * (WORDS // len(body.split())),
        "sourced.md": "---\nsources: [notes.txt]\n---\n\n" + "\n\n".join(sentences),
    }
    notes = (f"On day {day} the ferry carried {day * 7} people." for day in range(CLAIMS))
    (root / "notes.txt").write_text("\n".join(notes), "utf-8")
    ids = {}
    for name, text in texts.items():
        (root / name).write_text(text, "utf-8")
        ids[name] = api.run(root / name).run_id or ""
    with closing(sqlite3.connect(sqlite_file(api.workspace))) as database, database:
        for number in range(runs - len(texts)):
            name = "halted.md" if number < waiting - 3 else "passed.md"
            copy(database, ids[name], f"copy-{number}", f"{number}-{name}")
            if name == "halted.md":
                (root / f"{number}-{name}").write_text(texts[name], "utf-8")
        found = database.execute("SELECT count(*), sum(outcome = 'halted') FROM run").fetchone()
        assert found == (runs, waiting), found
    return ids


def copy(database: sqlite3.Connection, run_id: str, new_id: str, article: str) -> None:
    for table, key in (("run", "id"), ("version", "run_id"), ("original", "run_id")):
        for row in database.execute(f"SELECT * FROM {table} WHERE {key} = ?", [run_id]).fetchall():
            values = [v.replace(run_id, new_id) if isinstance(v, str) else v for v in row]
            database.execute(f"INSERT INTO {table} VALUES ({', '.join('?' * len(row))})", values)
    database.execute("UPDATE run SET article = ? WHERE id = ?", [article, new_id])


def milliseconds(client: TestClient, path: str, form: dict[str, str] | None = None) -> float:
    started = time.process_time()
    client.request("POST" if form else "GET", path, data=form).raise_for_status()
    return 1000 * (time.process_time() - started)


def requests(api: Copydesk, ids: dict[str, str]) -> dict[str, tuple[str, dict[str, str] | None]]:
    """The path of each request to time, and its form if it has one."""
    sourced = f"/runs/{ids['sourced.md']}"
    claims = api.review(ids["sourced.md"]).findings
    picks = {item.id: "confirm" if item.number % 2 else "keep" for item in claims}
    return {
        "queue": ("/", None),
        "filtered": ("/?q=tanner", None),
        "draft": (f"/runs/{ids['long.md']}", None),
        "confirm": (f"{sourced}/save", {"tab": "bench", **picks}),
        "sourced": (sourced, None),
        "pulse": (f"/pulse?run={ids['sourced.md']}", None),
        "stats": ("/stats", None),
    }


def main() -> None:
    with ExitStack() as stack:
        desks = []
        for runs, waiting in SIZES:
            root = Path(stack.enter_context(tempfile.TemporaryDirectory())).resolve()
            (root / "policy.yaml").write_text("engine: rules\n", "utf-8")
            api = stack.enter_context(Copydesk.open(root / "policy.yaml"))
            ids = fill(api, runs, waiting)
            app = create_app(api, Access())
            client = stack.enter_context(TestClient(app, base_url="http://127.0.0.1"))
            first = milliseconds(client, "/")
            print(f"{runs:,} runs, {waiting} waiting: listing them at first took {first:.0f} ms")
            desks.append((client, requests(api, ids)))
        for page in desks[0][1]:
            times = [[milliseconds(c, *own[page]) for c, own in desks] for _ in range(REQUESTS)]
            small, large = map(statistics.median, zip(*times, strict=True))
            print(f"{page:9} {small:6.1f} ms {large:6.1f} ms   ratio {large / small:.2f}")


if __name__ == "__main__":
    main()
