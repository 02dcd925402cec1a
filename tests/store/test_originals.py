"""The store keeps the bytes that each run began with."""

from pathlib import Path

import pytest
from sqlalchemy import text

from copydesk.policy.workspace import Workspace
from copydesk.store import Store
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


def test_a_run_with_no_stored_bytes_falls_back_on_its_text_codec_and_bom():
    set_policy()
    source = write("a.md", f"\ufeff{TEXT}", "utf-16-be")
    run_id = ask("run", source)["run_id"]
    with Store(Workspace.find()) as store:
        store.write(text("DELETE FROM original"))  # the first release had no such table
        draft = load_version(store, find_run(store, run_id))
    assert draft.original == draft.to_bytes() == source.read_bytes()


@pytest.mark.parametrize("verb", ["check", "run"])
@pytest.mark.parametrize(
    ("codec", "names"),
    [("utf-8", []), ("utf-8-sig", []), ("cp1252", ["Windows-1252"]), ("utf-16-be", ["UTF-16-BE"])],
)
def test_a_result_names_any_encoding_but_utf_8(verb, codec, names):
    notes = ask(verb, write("a.md", TEXT, codec))["notes"]
    assert notes == [f"The file was read as {name}, not UTF-8." for name in names]
