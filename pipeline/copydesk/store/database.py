"""The connection to the store: a SQLite file in the workspace, or a PostgreSQL server."""

import os
import sqlite3
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from threading import Lock
from typing import Any, Self

from filelock import FileLock
from sqlalchemy import URL, Connection, Engine, Executable, event, exc, inspect, make_url, text
from sqlmodel import Column, MetaData, Session, SQLModel, String, Table, create_engine, update

from copydesk.core.errors import StoreError
from copydesk.policy.workspace import Workspace
from copydesk.store.tables import RunRow

URL_VARIABLE = "COPYDESK_STORE_URL"
LOCK_WAIT_SECONDS = 10.0
MIGRATIONS = Path(__file__).with_name("migrations")
_ALEMBIC = Lock()  # it keeps its connection in a global
_VERSION = Table("alembic_version", MetaData(), Column("version_num", String(32), primary_key=True))
_MIGRATION_LOCK = int.from_bytes(b"copydesk")


class Store:
    """A workspace's database, migrated to this release. Threads may share it."""

    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace
        self.engine, self.name = connect(workspace)
        self.on_server = self.engine.dialect.name == "postgresql"
        with self.explaining():
            if not workspace.state.is_dir():
                workspace.state.mkdir(parents=True, exist_ok=True)
                (workspace.state / ".gitignore").write_text("*\n")
            self._migrate()
            if self.on_server and not (mark := _server_mark(workspace)).exists():
                mark.touch()

    @classmethod
    def existing(cls, workspace: Workspace) -> Self | None:
        """The store, if there is one: commands that only read never create it."""
        return cls(workspace) if has_store(workspace) else None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.disconnect()

    def __reduce__(self) -> tuple[object, ...]:
        """A copy in another process makes its own connections."""
        return Store, (self.workspace,)

    def disconnect(self) -> None:
        """Close the idle connections, as before a fork. The next transaction opens one."""
        self.engine.dispose()

    @contextmanager
    def transaction(self) -> Iterator[Connection]:
        """One transaction: all of it is saved, or none."""
        with self.explaining(), self.engine.begin() as connection:
            yield connection

    @contextmanager
    def session(self) -> Iterator[Session]:
        """A slower kind of `transaction`, which reads rows as objects and saves their changes."""
        with self.explaining(), Session(self.engine, expire_on_commit=False) as session:
            yield session
            session.commit()

    def rows(self, query: Executable, **values: Any) -> Sequence[Any]:
        """A query's rows, given the values of any `bindparam`s.

        Building a query costs several times more than running it, so those that every article of
        a batch makes are built once.
        """
        with self.explaining(), self.engine.connect() as connection:
            return connection.execute(query, values).all()

    def column(self, query: Executable) -> list[Any]:
        """The first value of each of a query's rows."""
        return [row[0] for row in self.rows(query)]

    def write(self, statement: Executable) -> int:
        """Run one statement as a transaction, and return how many rows it changed."""
        with self.transaction() as connection:
            return connection.execute(statement).rowcount

    def clock(self, db: Connection | Session) -> float:
        """Seconds since 1970 on the database's machine, so that workers need not agree."""
        if self.on_server:
            return float(db.execute(text("SELECT extract(epoch FROM clock_timestamp())")).one()[0])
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
        with self.engine.connect() as connection:
            current = _revision(connection)
        if current == known[-1]:
            return
        if current is not None and current not in known:
            raise StoreError(f"{self.name}: was written by a newer copydesk; upgrade to open it")
        with FileLock(self.workspace.state / "migration.lock"), self.engine.begin() as connection:
            if self.on_server:  # the file does not reach workers on other machines
                connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({_MIGRATION_LOCK})")
            else:
                connection.exec_driver_sql("PRAGMA journal_mode = WAL")
                connection.exec_driver_sql("BEGIN IMMEDIATE")  # or each table would commit alone
            if _revision(connection) is None:  # now that nobody else can be making it
                SQLModel.metadata.create_all(connection)
                _VERSION.create(connection, checkfirst=True)
                connection.execute(_VERSION.insert().values(version_num=known[-1]))
            else:
                upgrade(connection)


def upgrade(connection: Connection, revision: str = "head") -> None:
    """Migrate a store that an earlier release made."""
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    with _ALEMBIC:
        command.upgrade(config, revision)


def _revision(connection: Connection) -> str | None:
    exists = inspect(connection).has_table(_VERSION.name)
    return connection.scalar(_VERSION.select()) if exists else None


def damage_in(store: Store) -> str | None:
    """What is wrong, if anything. A store that cannot be read or written raises `StoreError`."""
    with store.transaction() as db:
        if not store.on_server:
            verdict = str(db.scalar(text("PRAGMA integrity_check(1)")))
            if verdict != "ok":
                return f"is damaged ({verdict.splitlines()[-1]})"
        found = inspect(db)
        for name, table in SQLModel.metadata.tables.items():
            if not found.has_table(name):
                return f"has lost its table {name}"
            if lost := set(table.columns.keys()) - {c["name"] for c in found.get_columns(name)}:
                return f"has lost the column {name}.{min(lost)}"
        # It changes no row, but takes the right to write.
        db.execute(update(RunRow).filter_by(id="").values(outcome=None))
    return None


def sqlite_file(workspace: Workspace) -> Path:
    """The store of a workspace that uses no server."""
    return workspace.state / "copydesk.db"


def _server_mark(workspace: Workspace) -> Path:
    """Return the path of the marker file that says this workspace's store is on PostgreSQL.

    Without it, a shell that lacks the URL variable would start a second store, in SQLite.
    """
    return workspace.state / "on-postgresql"


def has_store(workspace: Workspace) -> bool:
    """Whether there is a store to open."""
    files = (sqlite_file(workspace), _server_mark(workspace))
    return bool(os.environ.get(URL_VARIABLE)) or any(file.exists() for file in files)


def connect(workspace: Workspace) -> tuple[Engine, str]:
    """The engine, and a name for it that is safe to print."""
    if address := os.environ.get(URL_VARIABLE):
        return _postgres(address), f"the store at ${URL_VARIABLE}"
    if (mark := _server_mark(workspace)).exists():
        raise StoreError(
            f"this workspace's store is on PostgreSQL; set {URL_VARIABLE},"
            f" or delete {mark} to use SQLite"
        )
    file = str(sqlite_file(workspace))
    engine = create_engine(
        URL.create("sqlite", database=file),
        connect_args={"timeout": LOCK_WAIT_SECONDS},
        max_overflow=-1,
    )
    event.listen(engine, "connect", _tune_sqlite)
    return engine, file


def _postgres(address: str) -> Engine:
    # No message repeats the address, which may hold a password.
    try:
        url = make_url(address)
    except (exc.ArgumentError, ValueError):
        url = None
    if url is None or url.get_backend_name() not in ("postgresql", "postgres"):
        raise StoreError(f"{URL_VARIABLE} must look like postgresql://USER:PASSWORD@HOST/DATABASE")
    if "@" in (url.host or ""):
        raise StoreError(f"{URL_VARIABLE}: write an @ in the password as %40")
    # A worker that freezes in mid-transaction must not keep its rows locked.
    timeouts = {"connect_timeout": "10", "options": "-c idle_in_transaction_session_timeout=60s"}
    url = url.set(drivername="postgresql+psycopg", query={**timeouts, **url.query})
    try:
        return create_engine(url, pool_pre_ping=True, hide_parameters=True)
    except ImportError:
        advice = "run `pip install '.[postgres]'` in copydesk's folder"
        raise StoreError(f"{URL_VARIABLE} needs the postgres extra: {advice}") from None


def _tune_sqlite(connection: sqlite3.Connection, _record: object) -> None:
    connection.execute("PRAGMA foreign_keys = ON")
    # With a write-ahead log, a killed process loses nothing, and a power cut only the last moments.
    connection.execute("PRAGMA synchronous = NORMAL")
