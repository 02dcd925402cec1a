"""Make this folder's data. Run it with copydesk at commit 2abcb0d, never with later code.

From the root of this repository:

    git worktree add ../release 2abcb0d
    PYTHONPATH=../release/pipeline:../release/flows:../release/cli:../release/tests:tests \\
        python tests/data/release-1/make.py

It writes the following, which `tests/release` reads. They record what users already have, so a
failing test is never a reason to make them again.

    workspace/     The workspace. `.copydesk` is named `state`, as git ignores the real name. The
                   HTML reports are left out: they are large, and `show --open` draws them again.
    store.sql      A dump of `.copydesk/copydesk.db`, with `{root}` for the workspace's path.
    printed.json   What the release printed about the workspace, with `{root}` likewise.
    surface.json   The release's commands, policy keys, JSON fields, Python names and rule ids.
"""

# These are the release's modules, which ruff cannot place once they have moved.
# ruff: noqa: I001, RUF100
import hashlib
import json
import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import chdir, closing
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Event

import copydesk as library
from copydesk.gates.tells.pack import built_in
from copydesk.policy import Policy
from release.surface import command_lines, fields_of, parameters_of
from support.command import copydesk
from support.desk import deduction
from support.model_server import Drop, ModelServer

HERE = Path(__file__).resolve().parent
DATA = Path(library.__file__).resolve().with_name("data")
SAMPLES = DATA / "samples/articles"

# The policy is part of a run's fingerprint, so it names no port. With no base_url, the provider
# takes its address from ANTHROPIC_BASE_URL, which a test can point at a server of its own.
POLICY = """\
providers:
  anthropic: {key_env: COPYDESK_TEST_KEY}
judge:
  runs: 3
tells:
  rules:
    - id: reach-out
      phrases: [reach out to]
      points: 20
      why: We say what people do.
"""
NOTICE = """\
# {0} reopens

{0} reopens on Monday, with a new roof and the same old chairs. The café will
charge £2 for tea — a little more than last year.

It's worth noting that the side door is still locked. To book a table, reach out to the clerk.
"""
NOTICES = {
    "approved": ("The library", "utf-8", "\n"),
    "rejected": ("The museum", "utf-8", "\n"),
    "resubmitted": ("The chapel", "utf-16", "\r\n"),
    "waived": ("The pavilion", "utf-8", "\n"),
    "halted": ("The boathouse", "cp1252", "\r\n"),
}
HOUSE_ARTICLE = """\
The {0} — shut since May — has new doors, windows, and gutters. The work took a month. The
builder — a local man — brought ladders, ropes, and buckets. He left on Friday — a day early — and
the caretaker swept up the nails, slates, and sawdust. Nobody has complained about the bill.
"""
KILLED = "The hall is terribly cold. Volunteers meet there to mend chairs and to drink tea.\n"


def run(*arguments):
    ran = copydesk(*arguments)
    assert ran.code in (0, 1), ran.err
    return ran


def results(*arguments):
    return run(*arguments, "--format", "json").articles


def write(name, text, encoding="utf-8", newline="\n"):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(text, encoding, newline=newline)


def write_articles():
    write("policy.yaml", POLICY)
    for name, (place, encoding, newline) in NOTICES.items():
        write(f"articles/{name}.md", NOTICE.format(place), encoding, newline)
    write("drafts/killed.md", KILLED)
    shutil.copy(SAMPLES / "wren-footbridge.md", "articles/passed.md")
    shutil.copy(SAMPLES / "wren-footbridge-notes.txt", "articles")
    no_profile = shutil.ignore_patterns("art*")
    shutil.copytree(SAMPLES / "wren-footbridge", "articles/wren-footbridge", ignore=no_profile)
    Path("cases").mkdir()
    for file in (DATA / "cases").glob("clean.*"):
        shutil.copy(file, "cases")


def learn_profiles():
    for place in ("school", "station", "market", "mill"):
        write(f"archive/{place}.md", HOUSE_ARTICLE.format(place))
    run("learn", "voice", "archive", SAMPLES / "bell-ringers.md")
    shutil.rmtree("archive")
    run("learn", "art", SAMPLES / "wren-footbridge/art-references")


def run_a_night_and_review_it():
    night = {Path(result["path"]).stem: result for result in results("batch")}
    ids = {name: result["run_id"] for name, result in night.items()}
    run("review", ids["approved"], "--approve", "--note", "The clerk asked for these words.")
    run("review", ids["rejected"], "--reject", "--note", "The museum is staying shut.")
    write("mended.md", NOTICE.format("The chapel").replace("reach out to", "ring"))
    run("review", ids["resubmitted"], "--resubmit", "mended.md", "--note", "Reworded.")
    Path("mended.md").unlink()
    rules = [finding["rule"] for finding in night["waived"]["findings"]]
    run("review", ids["waived"], "--waive", rules.index("reach-out") + 1)


def kill_a_run_while_it_waits_for_the_fixer():
    waiting, killed = Event(), Event()

    def script(request):
        if request.wants == {"deductions"}:
            return {"deductions": [deduction("terribly cold", 15, why="Saved before the kill.")]}
        waiting.set()
        killed.wait()
        return Drop

    command = ["run", "drafts/killed.md", "--engine", "models", "--gates", "tells,judge"]
    with ModelServer(script) as server:
        paths = os.pathsep.join(sys.path)
        environment = {**os.environ, "ANTHROPIC_BASE_URL": server.url, "PYTHONPATH": paths}
        process = subprocess.Popen(
            [sys.executable, "-m", "copydesk_cli", *command], env=environment
        )
        try:
            assert waiting.wait(60)
        finally:
            process.kill()
            process.wait()
            killed.set()


def digest_of_restored(*arguments):
    with TemporaryDirectory() as folder:
        run("restore", *arguments, "--out", file := Path(folder, "restored.md"))
        return hashlib.sha256(file.read_bytes()).hexdigest()


def printed(store):
    history = results("history")
    assert history == [results("show", result["run_id"])[0] for result in history]
    restored = [result["run_id"] for result in history] + [
        f"{result['run_id']} --round {round['round']}"
        for result in history
        for round in result["rounds"]
    ]
    card = json.loads(run("eval", "cases", "--format", "json").out)
    calls = store.execute(
        "SELECT run_id, key FROM call JOIN run ON run.id = run_id WHERE outcome IS NULL"
    ).fetchall()
    return {
        "version": run("--version").out.strip(),
        "history": history,
        "queue": [result["run_id"] for result in results("queue")],
        "restore": {arguments: digest_of_restored(*arguments.split()) for arguments in restored},
        "card": {name: card[name] for name in ("made_at", "score", "usage")},
        "killed": {"run_id": calls[0][0], "calls": sorted(key for _, key in calls)},
    }


def surface():
    flows = [f"copydesk_flows.{name}" for name in ("nightly", "revise", "review", "share")]
    entry_points = {flow: getattr(import_module(flow), flow.rpartition(".")[2]) for flow in flows}
    return {
        "commands": sorted(command_lines()),
        "policy": fields_of(Policy),
        "result": fields_of(library.Result),
        "names": library.__all__,
        "functions": {name: parameters_of(getattr(library, name)) for name in ("check", "revise")},
        "flows": {
            f"{module}.{flow.name}": parameters_of(flow.fn) for module, flow in entry_points.items()
        },
        "rules": sorted(r["id"] for r in json.loads(run("rules", "--format", "json").out)["rules"]),
        "habits": sorted(built_in()),
    }


def save(name, text):
    write(HERE / name, text.replace(str(Path.cwd()), "{root}") + "\n")


def save_json(name, data):
    save(name, json.dumps(data, indent=1, ensure_ascii=False))


def save_workspace(store):
    save("store.sql", "\n".join(store.iterdump()))
    shutil.rmtree(HERE / "workspace", ignore_errors=True)
    left_out = shutil.ignore_patterns("copydesk.db*", "*.html", "*.lock", "locks", ".gitignore")
    shutil.copytree(".", HERE / "workspace", ignore=left_out)
    (HERE / "workspace/.copydesk").rename(HERE / "workspace/state")


def main():
    os.environ.clear()  # no key, proxy or Prefect server may be picked up
    with TemporaryDirectory() as folder, chdir(folder), TemporaryDirectory() as home:
        os.environ.update(HOME=home, DO_NOT_TRACK="1")
        save_json("surface.json", surface())
        write_articles()
        learn_profiles()
        run_a_night_and_review_it()
        kill_a_run_while_it_waits_for_the_fixer()
        with closing(sqlite3.connect(".copydesk/copydesk.db")) as store:
            save_json("printed.json", printed(store))
            save_workspace(store)


if __name__ == "__main__":
    main()
