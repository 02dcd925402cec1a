import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from threading import Barrier

import pytest

from copydesk.core.errors import StoreError
from copydesk.core.files import is_locked
from copydesk.policy.workspace import Workspace
from copydesk.store import Store, leases
from copydesk.store.leases import Held, hold
from copydesk.store.tables import LeaseRow


@pytest.fixture
def store(either_database):
    with Store(Workspace.find()) as store:
        yield store


def leave_on_another_machine(store, seconds_left):
    with store.session() as session:
        until = store.clock(session) + seconds_left
        session.merge(LeaseRow(name="a.md", holder="theirs", machine="far", expires_at=until))


def test_a_lease_is_held_by_one_at_a_time_and_freed_afterwards(store):
    with hold(store, "a.md"), hold(store, "b.md"), pytest.raises(Held), hold(store, "a.md"):
        pass
    with hold(store, "a.md"):
        pass
    assert not list((store.workspace.state / "locks").iterdir())


def test_a_lease_is_renewed_for_as_long_as_its_holder_works(store, monkeypatch):
    monkeypatch.setattr(leases, "LEASE_SECONDS", 1.0)
    with hold(store, "a.md"), pytest.raises(Held), hold(store, "a.md", timeout=1.5):
        pass


def test_a_lease_on_another_machine_is_respected_until_it_expires(store):
    started = time.monotonic()
    leave_on_another_machine(store, 0.5)
    with hold(store, "a.md", timeout=30):
        assert time.monotonic() - started >= 0.5


def test_only_one_of_many_takes_over_an_expired_lease(store):
    leave_on_another_machine(store, -1)
    ready, tried = Barrier(8), Barrier(8)

    def take(_):
        ready.wait()
        try:
            with hold(store, "a.md"):
                tried.wait()
                return True
        except Held:
            tried.wait()
            return False

    with ThreadPoolExecutor(8) as pool:
        assert sum(pool.map(take, range(8))) == 1


def test_a_holder_that_was_taken_over_neither_renews_nor_frees_the_lease(store):
    with hold(store, "a.md") as lease:
        leave_on_another_machine(store, 60)
        with pytest.raises(StoreError, match="taken over"), lease.transaction():
            pass
    with pytest.raises(Held), hold(store, "a.md"):
        pass


def test_a_lock_file_is_let_go_of_before_it_is_deleted(store, monkeypatch):
    unlink, locks = Path.unlink, store.workspace.state / "locks"

    def as_on_windows(file, missing_ok=False):
        if is_locked(file):
            raise PermissionError("the file is being used by another process")
        unlink(file, missing_ok)

    monkeypatch.setattr(Path, "unlink", as_on_windows)
    with hold(store, "a.md") as lease:
        assert is_locked(locks / lease.holder)
    assert not list(locks.iterdir())
