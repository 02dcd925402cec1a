"""Whole runs on many articles."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

import copydesk
from copydesk.article import Draft
from copydesk.article.edits import replay
from support.command import copydesk as command
from support.newsroom import HALTS, PASSES, set_policy, write
from support.shared import SHARED, needs_shared

ON_CORES = """
import sys
from copydesk.core import processes
from copydesk_cli.main import main
processes.cores = lambda: int(sys.argv[1])
main(sys.argv[2:])
print("concurrent.futures.process" in sys.modules, file=sys.stderr)
"""


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere a pool needs many more articles")
@pytest.mark.parametrize("verb", ["check", "run"])
def test_two_cores_give_the_same_results_in_the_same_order_as_one(verb):
    set_policy()
    for number in range(17):
        text = f"{HALTS if number % 2 else PASSES}\nThis is crossing {number}.\n"
        write(f"{number}.md", "\0" if number == 5 else text)
    results = []
    for cores in ("1", "2"):
        arguments = [sys.executable, "-c", ON_CORES, cores, verb, "articles", "--format", "json"]
        ran = subprocess.run(arguments, capture_output=True, text=True)
        assert ran.stderr.splitlines()[-1] == str(cores == "2")
        own = dict.fromkeys(("run_id", "output", "report"))
        results.append([article | own for article in json.loads(ran.stdout)["articles"]])
    assert len(results[0]) == 17 and results[0] == results[1]


@pytest.mark.slow
@needs_shared
def test_every_human_article_runs_and_its_edit_log_replays_byte_for_byte():
    ran = command("run", SHARED / "human-articles", "--format", "json")
    results = [copydesk.Result.model_validate(article) for article in ran.articles]
    assert len({result.output for result in results}) == 131
    for result in results:
        assert result.outcome != "error"
        draft = Draft.read(Path(result.path))
        replayed = draft.with_text(replay(draft.text, result.edits))
        assert replayed.to_bytes() == Path(result.output).read_bytes()
