"""A workspace that the first release left must open whole. See `data/release-1/make.py`.

These tests assert on what was stored, and never on a score that today's rules work out.
"""

import hashlib
import json
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import text
from sqlmodel import SQLModel

from copydesk import Copydesk
from copydesk.policy.workspace import Workspace
from copydesk.store import Store
from support.command import copydesk
from support.model_server import ModelServer

RELEASE = Path(__file__).parents[1] / "data/release-1"
PRINTED = json.loads((RELEASE / "printed.json").read_bytes())
LATEST = {Path(run["path"]).stem: run for run in reversed(PRINTED["history"])}

pytestmark = pytest.mark.usefixtures("released_workspace")


def results(*arguments):
    ran = copydesk(*arguments, "--format", "json")
    assert ran.code in (0, 1), ran.out + ran.err
    return json.loads(ran.out.replace(str(Path.cwd()), "{root}"))["articles"]


def less_additions(today, released):
    """Today's JSON, without the fields that the release did not have."""
    if isinstance(today, dict) and isinstance(released, dict):
        return {key: less_additions(today[key], released[key]) for key in released if key in today}
    if isinstance(today, list) and isinstance(released, list) and len(today) == len(released):
        return list(map(less_additions, today, released))
    return today


def rules_broken(result):
    return [finding["rule"] for finding in result["findings"]]


def test_history_lists_every_run_as_the_release_did():
    assert less_additions(results("history"), PRINTED["history"]) == PRINTED["history"]


def test_show_prints_each_run_as_the_release_did():
    for released in PRINTED["history"]:
        [shown] = results("show", released["run_id"])
        assert less_additions(shown, released) == released
        assert copydesk("show", released["run_id"], "--diff").code == 0


def test_stored_runs_get_the_same_ids_each_time_and_say_who_wrote_their_edits():
    runs = results("history")
    assert runs == results("history")
    for run in runs:
        ids = [item["id"] for item in run["findings"] + run["edits"]]
        assert all(ids) and len(set(ids)) == len(ids)
    assert {edit["by"] for run in runs for edit in run["edits"]} == {"rule"}


def test_a_stored_finding_keeps_its_id_through_a_review():
    [halted] = results("queue")
    [after] = results("review", halted["run_id"], "--reword", "1=Now the")
    [stored] = [finding for finding in halted["findings"] if finding["rule"] == "reach-out"]
    assert stored["id"] in [finding["id"] for finding in after["findings"]]
    assert (after["edits"][0]["id"], after["edits"][0]["by"]) == (
        halted["edits"][0]["id"],
        "person",
    )


def test_the_halted_draft_is_still_waiting():
    [waiting] = results("queue")
    assert [waiting["run_id"]] == PRINTED["queue"]
    assert less_additions(waiting, LATEST["halted"]) == LATEST["halted"]


def test_every_version_is_restored_byte_for_byte():
    for number, (arguments, digest) in enumerate(PRINTED["restore"].items()):
        file = Path(f"restored-{number}.md")
        assert copydesk("restore", *arguments.split(), "--out", file).code == 0
        assert hashlib.sha256(file.read_bytes()).hexdigest() == digest, arguments


def test_the_halted_draft_is_approved_and_delivered_in_its_own_encoding():
    source = Path("articles/halted.md").read_bytes()
    assert "café will\r\n".encode("cp1252") in source

    [approved] = results("review", LATEST["halted"]["run_id"], "--approve")

    assert (approved["outcome"], approved["score"]) == ("approved", LATEST["halted"]["score"])
    edited = source.replace(b"It's worth noting that the", b"The")
    assert Path("revised/articles/halted.md").read_bytes() == edited != source
    assert results("queue") == []


def test_the_waiver_holds_until_it_is_cleared():
    for command in ("check", "run"):
        [result] = results(command, "articles/waived.md", "--gates", "tells")
        assert "reach-out" not in rules_broken(result)
        assert result["gates"]["tells"]["metrics"]["waived"] == 1

    assert copydesk("review", result["run_id"], "--clear-waivers").code == 0
    [result] = results("check", "articles/waived.md", "--gates", "tells")
    assert "reach-out" in rules_broken(result)


def test_a_new_scorecard_is_compared_with_the_saved_one():
    previous = json.loads(copydesk("eval", "cases", "--format", "json").out)["previous"]
    saved = PRINTED["card"]
    assert (previous["made_at"], previous["score"]) == (saved["made_at"], saved["score"])
    assert previous["tokens"] == saved["usage"]["input_tokens"] + saved["usage"]["output_tokens"]


def test_the_voice_profile_is_in_use():
    [result] = results("check", "articles/passed.md", "--gates", "tells")
    assert 0 < result["gates"]["tells"]["metrics"]["voice_match"] < 1


def test_the_art_profile_tells_the_house_style_from_another():
    Path("pictures.md").write_text(
        "![The ferry](articles/wren-footbridge/ferry.png)\n\n"
        "![The river at dusk](articles/wren-footbridge/dusk.jpg)\n"
    )
    [result] = results("check", "pictures.md", "--gates", "images")
    images = result["gates"]["images"]["metrics"]["images"]
    assert [image["status"] for image in images] == ["passed", "failed"]
    assert rules_broken(result) == ["off-style"]


def test_a_batch_after_the_upgrade_leaves_every_decision_standing():
    decided = (LATEST[name] for name in ("approved", "rejected", "resubmitted", "waived"))
    standing = {(run["run_id"], run["outcome"]) for run in results("batch")}
    assert {(run["run_id"], run["outcome"]) for run in decided} <= standing


def test_the_night_is_still_on_record():
    with Store(Workspace.find()) as store, store.session() as session:
        entries = session.scalars(
            text("SELECT article FROM entry JOIN night ON night.id = night_id")
        )
        assert set(entries) == {run["path"] for run in LATEST.values()}


@pytest.fixture
def resumed(monkeypatch):
    """The killed run's result once it is run again, and the requests that this took."""

    def script(request):
        if "replacements" in request.wants:
            return {"replacements": [{"id": 1, "text": "cold"}]}
        if "checks" in request.wants:
            return {"checks": [{"id": 1, "keeps_meaning": True, "reads_well": True, "why": ""}]}
        return {"deductions": []}

    with ModelServer(script) as server:
        monkeypatch.setenv("ANTHROPIC_BASE_URL", server.url)
        [result] = results(
            "run", "drafts/killed.md", "--engine", "models", "--gates", "tells,judge"
        )
    return result, server.requests


def test_the_killed_run_replays_its_saved_calls_and_pays_for_none_again(resumed):
    """It was killed while it waited for the fixer, with round 0's judge and tells calls saved."""
    result, requests = resumed
    draft = Path("drafts/killed.md").read_text().strip()

    assert not [r for r in requests if "deductions" in r.wants and draft in r.text]
    fixer = next(request for request in requests if "replacements" in request.wants)
    assert "Saved before the kill." in fixer.text
    assert result["usage"]["calls"] == len(PRINTED["killed"]["calls"]) + len(requests)
    assert result["run_id"] == PRINTED["killed"]["run_id"]


def test_stats_count_the_released_runs_and_their_waiver():
    stats = json.loads(copydesk("stats", "--format", "json").out)
    assert stats["runs"] == len(PRINTED["history"])
    assert (stats["queue"]["settled"], stats["queue"]["waiting"]) == (4, 1)
    assert [(rule["rule"], rule["waived"]) for rule in stats["rules"]] == [("reach-out", 1)]


def test_the_migrations_make_exactly_the_tables_that_a_new_store_has():
    with Copydesk.open() as desk, desk.store.engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), SQLModel.metadata) == []
