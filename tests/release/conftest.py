import os
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from alembic.migration import MigrationContext
from alembic.operations import Operations
from alembic.script import ScriptDirectory
from sqlalchemy import MetaData, create_engine, select, text

from copydesk.policy.workspace import Workspace
from copydesk.store.database import MIGRATIONS, URL_VARIABLE, connect, upgrade
from release import first_schema


@pytest.fixture
def released_workspace(request, tmp_path, either_database):
    """Make the current folder a copy of the workspace that the module's `RELEASE` left."""
    release = request.module.RELEASE
    shutil.copytree(release / "workspace", tmp_path, dirs_exist_ok=True)
    for file in tmp_path.rglob("*"):
        os.utime(file, (0, 0))  # git keeps no dates, and these were written before the runs
    file = (tmp_path / "state").rename(tmp_path / ".copydesk") / "copydesk.db"
    dump = (release / "store.sql").read_bytes().decode()  # read_text would lose the texts' CRLF
    with closing(sqlite3.connect(file)) as store:
        store.execute("PRAGMA journal_mode = WAL")
        store.executescript(dump.replace("{root}", str(tmp_path)))
    if os.environ.get(URL_VARIABLE):
        _move_to_postgres(file)


def _move_to_postgres(file: Path):
    """Copy the rows into the tables that the same release made on PostgreSQL."""
    old, (new, _) = create_engine(f"sqlite:///{file}"), connect(Workspace.find())
    with old.connect() as source, new.begin() as target:
        migrations = MigrationContext.configure(target)
        with Operations.context(migrations):
            first_schema.create_tables()
        migrations.stamp(ScriptDirectory(str(MIGRATIONS)), "0002")
        upgrade(target, source.scalar(text("SELECT * FROM alembic_version")))
        target.execute(text("SET TIME ZONE 'UTC'"))
        (tables := MetaData()).reflect(source)
        for table in tables.sorted_tables:
            rows = [row._asdict() for row in source.execute(select(table))]
            if rows and table.name != "alembic_version":
                target.execute(table.insert(), rows)
                if isinstance(rows[0].get("id"), int):
                    target.execute(text(f"SELECT setval('{table.name}_id_seq', 10000)"))
    old.dispose()
    new.dispose()
    file.unlink()
