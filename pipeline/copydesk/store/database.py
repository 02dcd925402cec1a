"""The connection to the store: opening it, migrating it, and saying plainly when it fails."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Self

from filelock import FileLock
from sqlalchemy import URL, event, inspect, text
from sqlalchemy.exc import DBAPIError, IntegrityError
from sqlmodel import Session, create_engine

from copydesk.errors import StoreError
from copydesk.workspace import Workspace

MIGRATIONS = Path(__file__).with_name("migrations")
LOCK_WAIT_SECONDS = 10.0


class Store:
    """A workspace's database, migrated to this release. Threads may share it."""

    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace
        self.name = str(file := _file(workspace))
        self.engine = create_engine(
            URL.create("sqlite", database=str(file)),
            connect_args={"timeout": LOCK_WAIT_SECONDS},
            max_overflow=-1,
        )
        event.listen(self.engine, "connect", _tune_sqlite)
        with self._explaining():
            if not workspace.state.is_dir():
                workspace.state.mkdir(parents=True, exist_ok=True)
                (workspace.state / ".gitignore").write_text("*\n")
            self._migrate()

    @classmethod
    def existing(cls, workspace: Workspace) -> Self | None:
        """The store, if there is one: commands that only read never create it."""
        return cls(workspace) if _file(workspace).exists() else None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.engine.dispose()

    @contextmanager
    def session(self) -> Iterator[Session]:
        """One transaction: all of it is saved, or none."""
        with self._explaining(), Session(self.engine, expire_on_commit=False) as session:
            yield session
            session.commit()

    @contextmanager
    def _explaining(self) -> Iterator[None]:
        try:
            yield
        except IntegrityError:
            raise  # a race that the caller may expect, not a broken store
        except (DBAPIError, sqlite3.Error) as error:
            cause = str(getattr(error, "orig", error)).splitlines()[0]
            if "locked" in cause:
                cause = "the store is locked by another program; close it and try again"
            raise StoreError(f"{self.name}: {cause}") from None
        except OSError as error:
            raise StoreError(f"{error.filename or self.name}: {error.strerror}") from None

    def _migrate(self) -> None:
        # Alembic is slow to import, so the usual case is settled from the file names alone.
        known = sorted(path.name[:4] for path in (MIGRATIONS / "versions").glob("[0-9]*.py"))
        current = self._revision()
        if current == known[-1]:
            return
        if current is not None and current not in known:
            raise StoreError(f"{self.name}: was written by a newer copydesk; upgrade to open it")
        from alembic import command
        from alembic.config import Config

        with FileLock(self.workspace.state / "migration.lock"), self.engine.begin() as connection:
            connection.exec_driver_sql("PRAGMA journal_mode = WAL")
            connection.exec_driver_sql("BEGIN IMMEDIATE")  # or each table would commit alone
            config = Config(attributes={"connection": connection})
            config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
            command.upgrade(config, "head")

    def _revision(self) -> str | None:
        with self.engine.connect() as connection:
            if not inspect(connection).has_table("alembic_version"):
                return None
            revision: str | None = connection.scalar(text("SELECT * FROM alembic_version"))
            return revision


def _file(workspace: Workspace) -> Path:
    return workspace.state / "copydesk.db"


def _tune_sqlite(connection: sqlite3.Connection, _record: object) -> None:
    connection.execute("PRAGMA foreign_keys = ON")
