"""Start child processes, start them again if they die, and stop them all on a signal.

Each child calls `run_child`, to report to its supervisor and to stop when that does.
"""

import os
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack, suppress
from pathlib import Path

from copydesk.core.errors import CopydeskError, StoreError
from copydesk.core.text import one_line
from copydesk_flows.failures import cause

Say = Callable[[str], None]

_FAILED = "failed: "
"""Starts the line in which a child says why it cannot go on."""
_ORPHAN_SECONDS = 5.0
_STOP_SECONDS = 15.0
_RESTART_SECONDS = 5.0
_LONGEST_LOG = 5_000_000


class Child:
    """One of `serve`'s processes, in a process group of its own.

    Its first line of output says that it is ready. Its lines are passed on to `say`, and whatever
    Prefect prints goes to the log.
    """

    def __init__(
        self, name: str, arguments: Sequence[str], env: Mapping[str, str], log: Path, say: Say
    ) -> None:
        self.name, self.log = name, log
        self.ready = False
        self._command = [sys.executable, "-m", "copydesk_flows.serving", name, *arguments]
        # With no safe path, a file in the workspace could be imported in place of a library.
        self._env = {**env, "PYTHONSAFEPATH": "1"}
        self._say = say
        self._failure: str | None = None

    def restart_if_dead(self) -> None:
        """Start the process again if it has died. Raises if it died before it was ready."""
        if self._process.poll() is None or time.monotonic() < self._started + _RESTART_SECONDS:
            return
        self.stop()
        if not self.ready:
            raise CopydeskError(self._failure or f"the {self.name} did not start; see {self.log}")
        self._say(self._failure or f"the {self.name} stopped unexpectedly; starting it again")
        self._failure = None
        with suppress(StoreError):  # the disk may have room again next time
            self.start()

    def stop(self) -> None:
        """Ask the process to stop, then end whatever is left of its group."""
        if self._process.stdin is None or self._process.stdin.closed:
            return
        self._process.terminate()
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(_STOP_SECONDS)
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(self._process.pid, signal.SIGKILL)
        self._process.wait()
        self._process.stdin.close()
        self._listener.join(1)

    def start(self) -> None:
        """Start the process. Raises `StoreError` if its log cannot be written."""
        self._started = time.monotonic()
        try:
            too_long = self.log.exists() and self.log.stat().st_size > _LONGEST_LOG
            with self.log.open("wb" if too_long else "ab") as log:
                self._process = subprocess.Popen(
                    self._command,
                    env=self._env,
                    stdin=subprocess.PIPE,  # the child stops when this closes
                    stdout=subprocess.PIPE,
                    stderr=log,
                    encoding="utf-8",
                    errors="replace",
                    start_new_session=True,
                )
        except OSError as error:
            raise StoreError(f"{self.log}: cannot be written: {error.strerror}") from None
        self._listener = threading.Thread(target=self._listen, args=[self._process], daemon=True)
        self._listener.start()

    def _listen(self, process: "subprocess.Popen[str]") -> None:
        assert process.stdout is not None
        with process.stdout as lines:
            for line in map(str.rstrip, lines):
                if line.startswith(_FAILED):
                    self._failure = line.removeprefix(_FAILED)
                    continue
                self.ready = True
                if line:
                    with suppress(OSError):  # nobody is reading; the work goes on
                        self._say(line)


def supervise(children: Sequence[Child]) -> None:
    """Keep these children running until Ctrl-C or SIGTERM, then stop the last one first."""
    received: list[int] = []
    with ExitStack() as undo:
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            if (number, signal.getsignal(number)) != (signal.SIGHUP, signal.SIG_IGN):  # nohup
                earlier = signal.signal(number, lambda number, _: received.append(number))
                undo.callback(signal.signal, number, earlier)
        for child in children:
            child.start()
            undo.callback(child.stop)
        while not received:
            for child in children:
                child.restart_if_dead()
            time.sleep(0.2)


def run_child(main: Callable[[Say], None]) -> None:
    """Run `main`, which reports to the supervisor through its argument, and never outlive it."""
    supervisor = os.dup(sys.stdout.fileno())
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    lifeline = os.dup(sys.stdin.fileno())
    os.dup2(os.open(os.devnull, os.O_RDONLY), sys.stdin.fileno())
    threading.Thread(target=_stop_when_orphaned, args=[lifeline], daemon=True).start()

    def say(line: str) -> None:
        with suppress(OSError):
            os.write(supervisor, f"{one_line(line)}\n".encode())

    try:
        main(say)
    except CopydeskError as error:
        say(f"{_FAILED}{error}")
        sys.exit(2)
    except Exception as error:
        say(f"{_FAILED}Prefect failed: {cause(error)}")
        raise


def _stop_when_orphaned(lifeline: int) -> None:
    os.read(lifeline, 1)  # returns when the supervisor has gone, even by kill -9
    os.killpg(0, signal.SIGTERM)
    time.sleep(_ORPHAN_SECONDS)
    os.killpg(0, signal.SIGKILL)
