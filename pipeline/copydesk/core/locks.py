"""Lock files that show whether a process is alive: the system frees one when its holder dies."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout


@contextmanager
def locked_while_alive(file: Path) -> Iterator[None]:
    """Hold the lock, and remove its file afterwards."""
    file.parent.mkdir(parents=True, exist_ok=True)
    try:
        with FileLock(file):
            yield
    finally:
        file.unlink(missing_ok=True)


def is_locked(file: Path) -> bool:
    """Whether a living process holds the lock."""
    if not file.exists():
        return False
    with suppress(Timeout), FileLock(file, blocking=False):
        return False
    return True
