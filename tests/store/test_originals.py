"""The store keeps the bytes that each run began with."""

from pathlib import Path

import pytest
from alembic import command
from alembic.config import Config
from sqlalchemy import text

from copydesk.policy.workspace import Workspace
from copydesk.store import Store, database
from copydesk.store.database import MIGRATIONS
from copydesk.store.runs import find_run, kept_version, load_version
from support.newsroom import HALTS, ask, set_policy, write

TEXT = f"The café is shut.\n\n{HALTS}"


@pytest.mark.usefixtures("either_database")
def test_every_version_is_rebuilt_from_the_original_bytes_and_its_edits():
    set_policy()
    source = write("a.md", TEXT, "utf-16")
    first = ask("run", source)
    Path("own.md").write_text(f"{TEXT}\nIt opens at six.\n")
    second = ask("review", first["run_id"], "--resubmit", "own.md")
    with Store(Workspace.find()) as store:
        for result in (first, second):
            run = find_run(store, result["run_id"])
            for version in (kept_version(store, run), load_version(store, run, 1)):
                assert version.original == source.read_bytes()
                assert list(version.edits) == run.result.edits != []
                assert version.to_bytes() == Path(result["output"]).read_bytes()


@pytest.mark.usefixtures("either_database")
def test_a_run_in_a_version_1_store_falls_back_on_its_text_codec_and_bom():
    set_policy()
    workspace = Workspace.find()
    workspace.state.mkdir(exist_ok=True)
    engine, _ = database.connect(workspace)
    with engine.begin() as connection:
        config = Config(attributes={"connection": connection})
        config.set_main_option("script_location", str(MIGRATIONS))
        command.upgrade(config, "0001")
        run = (
            "INSERT INTO run (id, article, fingerprint, source_hash, gates, codec, bom, started_at,"
            " outcome, result) VALUES ('old', 'a.md', '', '', 'tells', 'utf-16-be', true,"
            " '2026-01-01 00:00:00', 'passed', :result)"
        )
        result = '{"path": "a.md", "engine": "rules", "outcome": "passed"}'
        connection.execute(text(run), {"result": result})
        version = "INSERT INTO version (run_id, round, text, kept) VALUES ('old', 0, :text, true)"
        connection.execute(text(version), {"text": TEXT})
    engine.dispose()
    with Store(workspace) as store:
        draft = kept_version(store, find_run(store, "old"))
    assert draft.original == draft.to_bytes() == f"\ufeff{TEXT}".encode("utf-16-be")


@pytest.mark.parametrize("verb", ["check", "run"])
@pytest.mark.parametrize(
    ("codec", "names"),
    [("utf-8", []), ("utf-8-sig", []), ("cp1252", ["Windows-1252"]), ("utf-16-be", ["UTF-16-BE"])],
)
def test_a_result_names_any_encoding_but_utf_8(verb, codec, names):
    notes = ask(verb, write("a.md", TEXT, codec))["notes"]
    assert notes == [f"The file was read as {name}, not UTF-8." for name in names]
