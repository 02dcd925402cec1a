"""Files that survive a crash: writes that never leave half a file, and locks that are freed."""

import os
import secrets
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path

from copydesk.core.errors import StoreError

LEFTOVER = f".copydesk-{'[0-9a-f]' * 8}.tmp"
"""A glob for the temporary files of atomic writes, which a killed process leaves behind."""
_TRIES = 5


def write_atomically(
    path: Path, data: bytes, *, as_private_as: Path | None = None, sync: bool = True
) -> None:
    """Replace the file in one step, keeping its owner, its permissions and any link to it.

    With `as_private_as`, the group and others get no permission that they lack on that file.
    Without `sync` it is quicker, but a power cut may leave the file empty.
    """
    allowed = 0o7777
    with suppress(OSError):
        allowed = as_private_as.stat().st_mode | 0o7700 if as_private_as else allowed
    with writing(path):
        for _ in range(_TRIES - 1):
            with suppress(FileNotFoundError):  # `clear_leftovers` took this one for a dead one's
                return _write(path.resolve(), data, allowed, sync)
        return _write(path.resolve(), data, allowed, sync)


@contextmanager
def writing(path: Path) -> Iterator[None]:
    """Turn an `OSError` into a `StoreError` that names the path."""
    try:
        yield
    except OSError as error:
        raise StoreError(f"{path}: cannot be written: {error.strerror}") from None


def has_bytes(path: str | Path | None) -> bool:
    """Whether there is such a file, and it is not empty."""
    with suppress(OSError):
        return path is not None and Path(path).stat().st_size > 0
    return False


def clear_leftovers(folders: Iterable[Path], *, below: bool = False) -> None:
    """Delete unfinished files. A writer that is still alive writes its file again."""
    for folder in set(folders):
        with suppress(OSError):
            for file in folder.rglob(LEFTOVER) if below else folder.glob(LEFTOVER):
                with suppress(OSError):
                    file.unlink()


def is_locked(file: Path) -> bool:
    """Whether a living process holds the lock."""
    from filelock import FileLock, Timeout

    if not file.exists():
        return False
    with suppress(Timeout), FileLock(file, blocking=False):
        return False
    return True


def _write(target: Path, data: bytes, allowed: int, sync: bool) -> None:
    scratch = target.with_name(f".copydesk-{secrets.token_hex(4)}.tmp")
    target.parent.mkdir(parents=True, exist_ok=True)
    try:
        with open(scratch, "xb", opener=partial(os.open, mode=0o666 & allowed)) as file:
            file.write(data)
            if sync:
                file.flush()
                os.fsync(file.fileno())
        if target.exists():
            scratch.chmod(target.stat().st_mode & allowed & 0o7777)
            with suppress(PermissionError, AttributeError):  # only root can, and not on Windows
                os.chown(scratch, target.stat().st_uid, target.stat().st_gid)
        scratch.replace(target)
    finally:
        scratch.unlink(missing_ok=True)
