import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

RELEASE = Path(__file__).parents[1] / "data/release-1"


@pytest.fixture
def released_workspace(tmp_path):
    """Make the current folder a copy of the workspace that the release left."""
    shutil.copytree(RELEASE / "workspace", tmp_path, dirs_exist_ok=True)
    state = (tmp_path / "state").rename(tmp_path / ".copydesk")
    dump = (RELEASE / "store.sql").read_bytes().decode()  # read_text would lose the texts' CRLF
    with closing(sqlite3.connect(state / "copydesk.db")) as store:
        store.execute("PRAGMA journal_mode = WAL")
        store.executescript(dump.replace("{root}", str(tmp_path)))
