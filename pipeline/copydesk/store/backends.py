"""Where the store lives: a SQLite file in the workspace, or PostgreSQL if a variable names one."""

import os
import sqlite3
from pathlib import Path

from sqlalchemy import URL, Engine, event, make_url
from sqlalchemy.exc import ArgumentError
from sqlmodel import create_engine

from copydesk.core.errors import StoreError
from copydesk.policy.workspace import Workspace

URL_VARIABLE = "COPYDESK_STORE_URL"
LOCK_WAIT_SECONDS = 10.0


def sqlite_file(workspace: Workspace) -> Path:
    """The store of a workspace that uses no server."""
    return workspace.state / "copydesk.db"


def server_mark(workspace: Workspace) -> Path:
    """Left by PostgreSQL, so that a shell without the variable does not begin a second store."""
    return workspace.state / "on-postgresql"


def has_store(workspace: Workspace) -> bool:
    """Whether there is a store to open."""
    files = (sqlite_file(workspace), server_mark(workspace))
    return bool(os.environ.get(URL_VARIABLE)) or any(file.exists() for file in files)


def connect(workspace: Workspace) -> tuple[Engine, str]:
    """The engine, and a name for it that is safe to print."""
    if address := os.environ.get(URL_VARIABLE):
        return _postgres(address), f"the store at ${URL_VARIABLE}"
    if (mark := server_mark(workspace)).exists():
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
    except (ArgumentError, ValueError):
        url = None
    if url is None or url.get_backend_name() not in ("postgresql", "postgres"):
        raise StoreError(f"{URL_VARIABLE} must look like postgresql://USER:PASSWORD@HOST/DATABASE")
    if "@" in (url.host or ""):
        raise StoreError(f"{URL_VARIABLE}: write an @ in the password as %40")
    # A worker that freezes in mid-transaction must not keep its rows locked.
    patience = {"connect_timeout": "10", "options": "-c idle_in_transaction_session_timeout=60s"}
    url = url.set(drivername="postgresql+psycopg", query={**patience, **url.query})
    try:
        return create_engine(url, pool_pre_ping=True, hide_parameters=True)
    except ImportError:
        advice = "run `pip install '.[postgres]'` in copydesk's folder"
        raise StoreError(f"{URL_VARIABLE} needs the postgres extra: {advice}") from None


def _tune_sqlite(connection: sqlite3.Connection, _record: object) -> None:
    connection.execute("PRAGMA foreign_keys = ON")
    # With a write-ahead log, a killed process loses nothing, and a power cut only the last moments.
    connection.execute("PRAGMA synchronous = NORMAL")
