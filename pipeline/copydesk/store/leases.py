"""Claims that only one process holds at a time, and that a dead process cannot keep.

A lease lapses when its holder stops renewing it. On the holder's own machine a lock file, which
the system frees when a process dies, shows that at once.
"""

import secrets
import socket
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from threading import Event, Thread
from typing import Any

from filelock import FileLock
from sqlalchemy import Connection
from sqlalchemy.exc import IntegrityError
from sqlmodel import Session, bindparam, col, delete, insert, select, update

from copydesk.article.source import Encoding
from copydesk.core.errors import BadInput, StoreError
from copydesk.core.files import is_locked
from copydesk.store.database import Store
from copydesk.store.tables import LeaseRow

LEASE_SECONDS = 60.0
POLL_SECONDS = 0.1
_IS_NAMED = col(LeaseRow.name) == bindparam("lease")
_IS_MINE = _IS_NAMED & (col(LeaseRow.holder) == bindparam("token"))
_FIND, _TAKE = select(LeaseRow).where(_IS_NAMED), insert(LeaseRow)
_RENEW = update(LeaseRow).where(_IS_MINE).values(expires_at=bindparam("until"))
_RELEASE = delete(LeaseRow).where(_IS_MINE)


class Held(StoreError):
    """Another process holds the lease."""


@dataclass(frozen=True)
class Lease:
    """A claim that this process holds."""

    store: Store
    name: str
    holder: str

    @contextmanager
    def transaction(self) -> Iterator[Connection]:
        """A transaction that first renews the lease, and raises if it has been taken over."""
        with self.store.transaction() as db:
            until = self.store.clock(db) + LEASE_SECONDS
            renewal = {"lease": self.name, "token": self.holder, "until": until}
            if not db.execute(_RENEW, renewal).rowcount:
                raise StoreError(f"{self.name}: this process stalled, and another has taken over")
            yield db


@contextmanager
def hold(
    store: Store, name: str, timeout: float = 0, on_wait: Callable[[], None] = lambda: None
) -> Iterator[Lease]:
    """Hold and renew the named lease. Raise `Held` if it is not free within `timeout` seconds."""
    if not Encoding().can_spell(name):
        raise BadInput(f"{name}: its name is not valid UTF-8, so it cannot be stored; rename it")
    lease, deadline = Lease(store, name, secrets.token_hex(8)), time.monotonic() + timeout
    lock = FileLock(file := _lock_file(store, lease.holder))
    with store.explaining():
        lock.acquire()
    with ExitStack() as held:
        held.callback(file.unlink, missing_ok=True)
        held.callback(lock.release)
        waiting = False
        while not _take(lease):
            if time.monotonic() >= deadline:
                raise Held(f"{name}: another process is working on it; try again when it is done")
            if not waiting:
                on_wait()
            waiting = True
            time.sleep(POLL_SECONDS)
        done = Event()
        renewer = Thread(target=_keep_renewing, args=(lease, done), daemon=True)
        renewer.start()
        try:
            yield lease
        finally:
            done.set()
            with suppress(StoreError), store.transaction() as db:  # or else it lapses
                db.execute(_RELEASE, {"lease": name, "token": lease.holder})
            renewer.join()  # a process pool can fork only while there is no other thread


def held_leases(store: Store, prefix: str) -> list[str]:
    """The names that start with `prefix`, of the leases that living processes hold."""
    query = select(LeaseRow).where(col(LeaseRow.name).startswith(prefix, autoescape=True))
    with store.transaction() as db:
        return [row.name for row in db.execute(query).all() if not has_lapsed(store, db, row)]


def has_lapsed(store: Store, db: Connection | Session, row: Any) -> bool:
    """Whether the lease in a `LeaseRow` has expired, or its holder is known to be dead."""
    if row.expires_at < store.clock(db):
        return True
    file = _lock_file(store, row.holder)
    with suppress(OSError):  # a lock that cannot be tried may still be held
        if row.machine == _machine(store) and not is_locked(file):
            file.unlink(missing_ok=True)
            return True
    return False


def _take(lease: Lease) -> bool:
    store = lease.store
    with suppress(IntegrityError), store.transaction() as db:
        until = store.clock(db) + LEASE_SECONDS
        mine = {"holder": lease.holder, "machine": _machine(store), "expires_at": until}
        if (row := db.execute(_FIND, {"lease": lease.name}).first()) is None:
            db.execute(_TAKE, {"name": lease.name, **mine})
            return True
        if has_lapsed(store, db, row):
            return bool(db.execute(update(LeaseRow).filter_by(**row._asdict()), mine).rowcount)
    return False


def _keep_renewing(lease: Lease, done: Event) -> None:
    while not done.wait(LEASE_SECONDS / 4):
        # The holder's own next write finds out whether the lease was lost.
        with suppress(StoreError), lease.transaction():
            pass


def _lock_file(store: Store, holder: str) -> Path:
    return store.workspace.state / "locks" / holder


def _machine(store: Store) -> str:
    """Return an id shared by the processes that see the same lock files. With SQLite, all do."""
    return f"{socket.gethostname()}:{store.workspace.state}" if store.on_server else "local"
