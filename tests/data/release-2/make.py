"""Make this folder's data. Run it with copydesk at commit 70fdf00, never with later code.

From the root of this repository:

    git worktree add ../release 70fdf00
    R=../release; PYTHONPATH=$R/pipeline:$R/desk:$R/flows:$R/cli:$R/tests \\
        python tests/data/release-2/make.py

It writes `workspace/`, `store.sql`, `printed.json` and `surface.json`, as `../release-1/make.py`
describes. They record what users already have, so a failing test is never a reason to make them
again.
"""

# These are the release's modules, which ruff cannot place once they have moved.
# ruff: noqa: I001, RUF100
import hashlib
import json
import os
import shutil
import sqlite3
from contextlib import chdir, closing
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

import copydesk as library
from copydesk.policy import Policy
from release.surface import command_lines, fields_of, parameters_of
from support.command import copydesk
from support.desk_server import opened_desk
from support.newsroom import HALTS, PASSES, PLAIN, STUCK, set_policy, write

HERE = Path(__file__).resolve().parent
NOTES = "The harbour board met on Monday.\nMembers were told that the bill came to £7m.\n"
SOURCED = "---\nsources: [{}-notes.txt]\n---\n\nThe new ramp cost £7m to build.\n"


def results(*arguments):
    ran = copydesk(*arguments, "--format", "json")
    assert ran.code in (0, 1), ran.err
    return ran.articles


def decide_a_nights_drafts():
    set_policy()
    write("passed.md", PASSES)
    for name in ("rejected", "rewritten", "sent-back", "unsent", "terminal", "changed"):
        write(f"{name}.md", f"# The {name} one\n\n{HALTS}")
    for name in ("confirmed", "unsent-claim"):
        write(f"{name}.md", SOURCED.format(name))
        write(f"{name}-notes.txt", NOTES)
    ids = {Path(result["path"]).stem: result["run_id"] for result in results("batch")}
    results("review", ids["terminal"], "--undo", 1, "--waive", 1, "--by", "Cy")
    with opened_desk() as anonymous:
        desk = anonymous.as_editor("Ann")
        desk.open(ids["confirmed"]).choose("finding-1", "waive").press("approve")
        desk.open(ids["rejected"]).type(note="Libel.").press("reject")
        bus = STUCK.replace("water taxi", "bus").strip()
        desk.open(ids["rewritten"]).choose("finding-1", "rewrite", bus).press("approve")
        page = desk.open(ids["sent-back"]).choose("edit-1", "undo").choose("finding-1", "waive")
        page.type(note="Say who the regulars are.").press("send-back")
        page = desk.open(ids["unsent"]).choose("finding-1", "rewrite", "They call it the bus.")
        page.type(note="Ask Bo.").save()
        desk.open(ids["unsent-claim"]).choose("finding-1", "waive").save()
        files = [
            ("article", ("ramp.md", b"The new ramp cost \xc2\xa37m to build.\n")),
            ("companions", ("notes.txt", NOTES.encode())),
        ]
        desk.post("/new", files=files)
        write("changed.md", f"{PLAIN}\n{STUCK}")
        for page in ("/", "/decided", "/stats"):  # each stores rows of its own
            desk.get(page)


def printed():
    history, restored = results("history"), {}
    for result in history:
        with TemporaryDirectory() as folder:
            copydesk("restore", result["run_id"], "--out", file := Path(folder, "restored.md"))
            restored[result["run_id"]] = hashlib.sha256(file.read_bytes()).hexdigest()
    return {
        "history": history,
        "queue": [result["run_id"] for result in results("queue")],
        "restore": restored,
        "stats": json.loads(copydesk("stats", "--format", "json").out),
    }


def surface():
    flows = [f"copydesk_flows.{name}" for name in ("nightly", "revise", "review", "share")]
    entry_points = {flow: getattr(import_module(flow), flow.rpartition(".")[2]) for flow in flows}
    rules = json.loads(copydesk("rules", "--format", "json").out)["rules"]
    return {
        "commands": sorted(command_lines()),
        "policy": fields_of(Policy),
        "result": fields_of(library.Result),
        "flows": {
            f"{name}.{flow.name}": parameters_of(flow.fn) for name, flow in entry_points.items()
        },
        "rules": sorted(rule["id"] for rule in rules),
    }


def save(name, data):
    text = data if isinstance(data, str) else json.dumps(data, indent=1, ensure_ascii=False)
    (HERE / name).write_text(text.replace(str(Path.cwd()), "{root}") + "\n")


def main():
    os.environ.clear()  # no key, proxy or Prefect server may be picked up
    with TemporaryDirectory() as folder, chdir(folder), TemporaryDirectory() as home:
        os.environ.update(HOME=home, DO_NOT_TRACK="1", COPYDESK_EDITOR="Ada")
        save("surface.json", surface())
        decide_a_nights_drafts()
        save("printed.json", printed())
        with closing(sqlite3.connect(".copydesk/copydesk.db")) as store:
            save("store.sql", "\n".join(store.iterdump()))
        shutil.rmtree(HERE / "workspace", ignore_errors=True)
        left_out = shutil.ignore_patterns("copydesk.db*", "*.html", "*.lock", "locks", ".gitignore")
        shutil.copytree(".", HERE / "workspace", ignore=left_out)
        (HERE / "workspace/.copydesk").rename(HERE / "workspace/state")


if __name__ == "__main__":
    main()
