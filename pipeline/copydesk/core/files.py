"""Writing files so that a crash or a full disk never leaves half of one."""

import os
import secrets
import shutil
from contextlib import suppress
from pathlib import Path

from copydesk.core.errors import StoreError


def write_atomically(path: Path, data: bytes) -> None:
    """Replace the file in one step, keeping its owner, its permissions and any link to it."""
    target = path.resolve()
    scratch = target.with_name(f".copydesk-{secrets.token_hex(4)}.tmp")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        try:
            with scratch.open("xb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            if target.exists():
                shutil.copymode(target, scratch)
                with suppress(PermissionError, AttributeError):  # only root can, and not on Windows
                    os.chown(scratch, target.stat().st_uid, target.stat().st_gid)
            scratch.replace(target)
        finally:
            scratch.unlink(missing_ok=True)
    except OSError as error:
        raise StoreError(f"{path}: cannot be written: {error.strerror}") from None
