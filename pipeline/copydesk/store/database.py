"""The connection to the store: opening it, migrating it, and saying plainly when it fails."""

import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Self

from filelock import FileLock
from sqlalchemy import exc, inspect, text
from sqlmodel import Session

from copydesk.core.errors import StoreError
from copydesk.policy.workspace import Workspace
from copydesk.store import backends

MIGRATIONS = Path(__file__).with_name("migrations")
_MIGRATION_LOCK = int.from_bytes(b"copydesk")


class Store:
    """A workspace's database, migrated to this release. Threads may share it."""

    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace
        self.engine, self.name = backends.connect(workspace)
        self.on_server = self.engine.dialect.name == "postgresql"
        with self.explaining():
            if not workspace.state.is_dir():
                workspace.state.mkdir(parents=True, exist_ok=True)
                (workspace.state / ".gitignore").write_text("*\n")
            self._migrate()
            if self.on_server and not (mark := backends.server_mark(workspace)).exists():
                mark.touch()

    @classmethod
    def existing(cls, workspace: Workspace) -> Self | None:
        """The store, if there is one: commands that only read never create it."""
        return cls(workspace) if backends.has_store(workspace) else None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.engine.dispose()

    @contextmanager
    def session(self) -> Iterator[Session]:
        """One transaction: all of it is saved, or none."""
        with self.explaining(), Session(self.engine, expire_on_commit=False) as session:
            yield session
            session.commit()

    def clock(self, session: Session) -> float:
        """Seconds since 1970 on the database's machine, so that workers need not agree."""
        if self.on_server:
            return float(session.scalar(text("SELECT extract(epoch FROM clock_timestamp())")))
        return time.time()

    @contextmanager
    def explaining(self) -> Iterator[None]:
        """Turn a failure of the database or the disk into a `StoreError`."""
        try:
            yield
        except exc.IntegrityError:
            raise  # a race that the caller may expect, not a broken store
        except (exc.DBAPIError, exc.TimeoutError, sqlite3.Error) as error:
            cause = str(getattr(error, "orig", error)).partition("\n")[0]
            if "locked" in cause:
                cause = "the store is locked by another program; close it and try again"
            elif cause == "disk I/O error":
                cause += "; is the disk full?"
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
            if self.on_server:  # the file does not reach workers on other machines
                connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({_MIGRATION_LOCK})")
            else:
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
