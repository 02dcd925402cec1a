"""When no model has read a draft, every surface says so and shows one score."""

import json
import re
from pathlib import Path

import pytest

from copydesk.article import Draft
from copydesk.core.result import GateReport, Result
from copydesk.core.text import score_text
from copydesk.reports.markdown import review_page
from copydesk.reports.summary import NO_MODEL, headline
from support.command import copydesk
from support.newsroom import HALTS, PLAIN, ask, set_policy, write
from support.redlines import Page, models_run


def surfaces(run):
    """Each surface's headline, and its whole text."""
    terminal = copydesk("show", run["run_id"]).out
    markdown = review_page(Result(**run), "a.md", Draft.read(Path(run["path"])), "")
    report = Page(run["report"])
    return [
        (next(line for line in terminal.splitlines() if "engine:" in line), terminal),
        (next(line for line in markdown.splitlines() if "engine:" in line), markdown),
        (report.text(".verdict"), report.text("body")),
        (run["headline"], ""),
    ]


@pytest.mark.parametrize("text", [PLAIN, HALTS])
def test_a_run_by_rules_says_that_no_model_read_it(text):
    set_policy()
    run = ask("run", file := write("a.md", text))
    batch = copydesk("batch").out
    (index,) = Path(".copydesk/batches").glob("*.html")
    (sarif,) = json.loads(copydesk("check", file, "--format", "sarif").out)["runs"]
    for top, whole in [
        *surfaces(run),
        (batch.splitlines()[0], batch),
        (copydesk("history").out, ""),
        (Page(index).text(".tally"), Page(index).text("body")),
        (sarif["artifacts"][0]["description"]["text"], ""),
        (copydesk("check", file, "--format", "github").err.splitlines()[0], ""),
    ]:
        assert NO_MODEL in top.lower()
        assert not re.search(r"(?i)judge\W+passed|(tells|judge) score|\b[01]\.\d{3}", whole)
    assert run["model_read"] is False and "No model read them" in Page(index).text("header")


def test_a_run_by_models_has_no_such_warning():
    run = models_run()
    assert run["model_read"] is True
    assert not [top for top, whole in surfaces(run) if NO_MODEL in (top + whole).lower()]


def test_choosing_the_models_engine_is_not_the_same_as_being_read():
    gates = {"tells": GateReport(status="passed"), "judge": GateReport(status="error")}
    assert NO_MODEL in headline(Result(path="a", engine="models", outcome="error", gates=gates))


@pytest.mark.parametrize(("score", "shown"), [(0.8999, "0.89"), (0.29, "0.29"), (1, "1.00")])
def test_a_score_under_the_bar_is_never_rounded_up_to_it(score, shown):
    assert score_text(score) == shown
