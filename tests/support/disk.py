"""A small disk of the test's own, which it can fill."""

import os
import subprocess
from contextlib import chdir, contextmanager

import pytest


@contextmanager
def mounted(disk, megabytes):
    """Work in a new tmpfs at this path, or skip the test."""
    disk.mkdir()
    mount = ["mount", "-t", "tmpfs", "-o", f"size={megabytes}m", "tmpfs", disk]
    if os.geteuid() or subprocess.run(mount, capture_output=True).returncode:
        pytest.skip("needs the right to mount a tmpfs")
    try:
        with chdir(disk):
            yield disk
    finally:
        subprocess.run(["umount", "--lazy", disk], check=True)


def fill(disk, leaving):
    """Take all but so many bytes with the file `filler`, though others may be writing too."""
    free = os.statvfs(disk)
    with (disk / "filler").open("wb", buffering=0) as filler:
        filler.write(bytes(free.f_bavail * free.f_frsize - leaving))
