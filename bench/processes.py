"""Measure a whole command, start-up included."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import IO, NamedTuple


class Cost(NamedTuple):
    seconds: float
    cpu_seconds: float
    megabytes: float

    def __str__(self) -> str:
        return f"{self.seconds:7.2f} s  {self.cpu_seconds:7.2f} s CPU  {self.megabytes:4.0f} MB"


def measure(
    command: list[str], folder: Path, env: dict[str, str], output: IO[bytes] | None = None
) -> Cost:
    """Run a command, which may report a halted article but must not fail or lose its server."""
    with tempfile.TemporaryFile() as errors:
        started = time.perf_counter()
        process = subprocess.Popen(
            command, cwd=folder, env=env, stdout=output or subprocess.DEVNULL, stderr=errors
        )
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - started
        process.returncode = os.waitstatus_to_exitcode(status)
        errors.seek(0)
        said = errors.read().decode()
    if process.returncode not in (0, 1) or "copydesk:" in said or "Traceback" in said:
        sys.exit(f"{command} failed:\n{said}")
    per_megabyte = 2**20 if sys.platform == "darwin" else 2**10
    return Cost(seconds, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / per_megabyte)


def verdict(what: str, ratio: float, most: float) -> bool:
    """Print a ratio beside its target, and say whether it meets it."""
    print(f"{what}: {ratio:.2f}x (at most {most:.3g}x): {'met' if ratio <= most else 'MISSED'}")
    return ratio <= most
