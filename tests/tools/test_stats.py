import csv
import io
import json
import sqlite3
from contextlib import closing
from datetime import date, datetime, timedelta
from pathlib import Path

import pytest

from copydesk.core.clock import now
from copydesk.tools.stats.gather import periods, start_of
from support.command import copydesk
from support.newsroom import HALTS, PASSES, PLAIN, ask, listed, set_policy, write
from support.word import docx, p


@pytest.fixture(autouse=True)
def _policy(_in_an_empty_folder):
    set_policy()


def stats(*flags):
    ran = copydesk("stats", "--format", "json", *flags)
    assert ran.code == 0, ran.err
    return json.loads(ran.out)


def run(name, text=HALTS, author=None):
    byline = f"---\nauthor: {json.dumps(author)}\n---\n\n" if author else ""
    return ask("run", write(name, byline + text))["run_id"]


def sql(statement, *values):
    with closing(sqlite3.connect(".copydesk/copydesk.db")) as store, store:
        store.execute(statement, values)


def backdate(run_id, **ago):
    moment = f"{now() - timedelta(**ago):%Y-%m-%d %H:%M:%S.%f}"
    sql("UPDATE run SET finished_at = ? WHERE id = ?", moment, run_id)


def by_name(groups, field="runs"):
    return {group["name"]: group[field] for group in groups}


@pytest.mark.parametrize("format", ["text", "json", "csv"])
def test_a_workspace_with_no_runs_has_figures_and_gets_no_store(format):
    ran = copydesk("stats", "--format", format)
    assert (ran.code, "0" in ran.out, Path(".copydesk").exists()) == (0, True, False)


@pytest.mark.usefixtures("either_database")
def test_outcomes_and_scores_are_counted_by_author_and_folder():
    run("news/a.md", PASSES, "Ann")
    copydesk("review", run("news/b.md", author="Ann"), "--reject")
    copydesk("review", run("c.md"), "--waive", 1)
    run("d.md")
    found = stats()
    assert (found["runs"], found["articles"]) == (len(listed("history")), 4)
    outcomes = {name: n for name, n in found["outcomes"].items() if n}
    assert outcomes == {"passed": 2, "halted": 1, "rejected": 1, "superseded": 1}
    # Three drafts went from 0.76 to 0.80 and one from 0.96 to 1. The review's run is not a draft.
    assert (found["first_score"], found["score"]) == (0.81, 0.85)
    assert by_name(found["authors"]) == {"": 3, "Ann": 2}
    assert by_name(found["folders"], "score") == {"articles/": 0.8, "articles/news/": 0.9}
    assert "5 runs of 4 articles: 2 passed, 1 waiting, 1 rejected" in copydesk("stats").out


def test_a_word_drafts_author_is_the_one_beside_it():
    write("a.yaml", "author: Ann\n")
    Path("articles/a.docx").write_bytes(docx(p(PLAIN.replace("\n", " "))))
    copydesk("run", "articles/a.docx")
    copydesk("run", write("b.html", f"<p>{PLAIN}</p>"))
    assert by_name(stats()["authors"]) == {"Ann": 1, "": 1}


def test_the_figures_follow_a_decision_and_a_changed_source():
    first, _ = run("a.md"), run("b.md")
    assert stats()["queue"]["waiting"] == 2
    copydesk("review", first, "--approve")
    write("b.md", PLAIN)
    found = stats()
    assert (found["outcomes"]["approved"], found["outcomes"]["superseded"]) == (1, 1)
    assert (found["runs"], found["queue"]["waiting"], found["queue"]["settled"]) == (2, 0, 1)


def test_a_run_that_never_finished_is_not_counted():
    sql("UPDATE run SET outcome = NULL, result = NULL WHERE id = ?", run("a.md"))
    assert stats()["runs"] == 0


def test_a_drafts_wait_runs_from_its_first_halt_to_the_answer_that_settles_it():
    twice, once, waiting = run("a.md"), run("b.md"), run("c.md")
    for run_id, hours in ((twice, 30), (once, 2), (waiting, 500)):
        backdate(run_id, hours=hours)
    copydesk("review", ask("review", twice, "--undo", 1)["run_id"], "--reject")
    copydesk("review", once, "--waive", 1)
    queue = stats("--since", "7d")["queue"]
    hours = [round(queue[f"{name}_seconds"] / 3600) for name in ("median", "longest", "oldest")]
    assert (queue["settled"], queue["waiting"], hours) == (2, 1, [16, 30, 500])
    assert [name for name, n in queue["spread"].items() if n] == ["1 to 8 hours", "1 to 3 days"]


def test_since_leaves_out_older_runs_and_quiet_days_are_listed():
    backdate(run("a.md", PASSES), days=40)
    backdate(run("b.md", PASSES), days=2)
    assert (stats()["runs"], stats("--since", "2999-01")["runs"]) == (2, 0)
    assert [day["runs"] for day in stats("--since", "30d")["over_time"]] == [1, 0, 0]


@pytest.mark.parametrize("since", ["yesterday", "0d", "2026-13", "99999999999y", "", "0001-01-01"])
def test_a_bad_since_says_what_is_taken(since):
    ran = copydesk("stats", "--since", since)
    assert (ran.code, "such as 30d" in ran.err) == (2, True)


def test_a_date_is_the_start_of_that_day_here():
    assert start_of("2026-03") == start_of("2026-03-01") == datetime(2026, 3, 1).astimezone()
    assert start_of("1 week").date() == start_of("1d").date() - timedelta(6)


def test_longer_stretches_get_longer_periods():
    first = date(2026, 1, 31)
    lengths = [periods(first, first + timedelta(n))[0] for n in (61, 62, 434)]
    assert lengths == ["day", "week", "month"]
    assert periods(first, date(2026, 6, 1))[1][date(2026, 2, 1)] == "2026-01-26"
    assert periods(first, date(2028, 1, 1))[1][date(2026, 2, 28)] == "2026-02-01"


def test_spend_is_added_up_and_an_unknown_price_is_not_free():
    price = "UPDATE run SET result = json_set(result, '$.usage.cost_usd', ?) WHERE id = ?"
    sql(price, 1.25, run("a.md", author="Ann"))
    sql(price, 0.5, run("b.md", author="Ann"))
    sql(price, None, run("c.md", author="Bo"))
    found = stats()
    assert (found["cost_usd"], found["known_cost_usd"]) == (None, 1.75)
    assert by_name(found["authors"], "cost_usd") == {"Ann": 1.75, "Bo": None}
    assert "Spend: over $1.75" in copydesk("stats").out


@pytest.mark.usefixtures("either_database")
def test_the_most_overruled_rule_comes_first_and_can_be_turned_off():
    copydesk("review", run("a.md"), "--waive", 1)
    copydesk("review", last := run("b.md"), "--waive", 1, "--undo", 1)
    copydesk("review", last, "--clear-waivers")
    assert "--turn-off house-jargon" in copydesk("stats").out
    assert copydesk("stats", "--turn-off", "tells/house-jargon").code == 0
    rules = [(r["rule"], r["waived"], r["undone"], r["enabled"]) for r in stats()["rules"]]
    assert rules == [("house-jargon", 2, 0, False), ("house-leave", 0, 1, True)]
    assert ask("run", write("c.md", HALTS))["outcome"] == "passed"


def test_a_rule_that_does_not_exist_is_not_written_into_the_policy():
    before = Path("policy.yaml").read_text()
    assert "did you mean house-jargon?" in copydesk("stats", "--turn-off", "house-jargn").err
    assert Path("policy.yaml").read_text() == before


def test_an_undo_that_only_its_waiver_records_is_counted():
    copydesk("review", run("a.md"), "--waive", 1, "--undo", 1)
    sql("UPDATE run SET result = json_remove(result, '$.decision.waived', '$.decision.undone')")
    rules = [(rule["rule"], rule["waived"], rule["undone"]) for rule in stats()["rules"]]
    assert rules == [("house-jargon", 1, 0), ("house-leave", 0, 1)]


def test_the_figures_outlast_the_runs():
    copydesk("review", run("a.md", author="Ann"), "--waive", 1)
    before = stats()
    sql("DELETE FROM version"), sql("DELETE FROM waiver"), sql("DELETE FROM run")
    assert stats() == before and before["runs"] == 2


def test_csv_cells_stay_text_and_no_byline_drives_the_terminal():
    authors = ["=1+1", "+1", "-1", "@SUM(A1)", "\t=1", "007", 'Ann, "A"\n=1', "Zoë\x1b[2J"]
    for number, author in enumerate(authors):
        run(f"{number}.md", PASSES, author)
    rows = list(csv.DictReader(io.StringIO(copydesk("stats", "--format", "csv").out)))
    names = {row["name"] for row in rows if row["table"] == "author"}
    assert names == {*(f"'{name}" for name in authors[:6]), 'Ann, "A" =1', r"Zoë\x1b[2J"}
    assert (rows[0]["table"], rows[0]["runs"], rows[0]["passed"]) == ("total", "8", "8")
    assert "\x1b" not in copydesk("stats").out
