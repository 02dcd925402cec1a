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

from copydesk.api import Workspace
from copydesk.core.errors import CopydeskError, StoreError
from copydesk.core.files import writing
from copydesk.core.text import one_line
from copydesk_flows.failures import cause
from copydesk_flows.settings import POLICY_FILE, home

Say = Callable[[str], None]

_FAILED = "failed: "
"""Starts the line in which a child says why it cannot go on."""
_ORPHAN_SECONDS = 5.0
_STOP_SECONDS = 15.0
_RESTART_SECONDS = 5.0
_LONGEST_LOG = 5_000_000


class Child:
    """One of `serve`'s processes, in a process group of its own.

    Its first line of output says that it is ready. Whatever Prefect prints goes to its log.
    """

    def __init__(self, workspace: Workspace, env: Mapping[str, str], name: str, *arguments: str):
        self._name, self._folder, self._log = name, workspace.root, home(workspace) / f"{name}.log"
        self._command = [sys.executable, "-m", "copydesk_flows.serving", name, *arguments]
        # With no safe path, a file in the workspace could be imported in place of a library.
        self._env = {**env, "PYTHONSAFEPATH": "1", POLICY_FILE: str(workspace.policy_file or "")}
        self._was_ready, self._failure = False, ""

    def start(self) -> None:
        """Start the process. Raises `StoreError` if its log cannot be written."""
        self._started, self._failure = time.monotonic(), ""
        too_long = self._log.exists() and self._log.stat().st_size > _LONGEST_LOG
        with writing(self._log), self._log.open("wb" if too_long else "ab") as log:
            self._process = subprocess.Popen(
                self._command,
                cwd=self._folder,
                env=self._env,
                stdin=subprocess.PIPE,  # the child stops when this closes
                stdout=subprocess.PIPE,
                stderr=log,
                start_new_session=True,
            )
        assert self._process.stdout is not None
        self._output = self._process.stdout
        os.set_blocking(self._output.fileno(), False)

    def check(self, say: Say) -> None:
        """Pass on its new lines, and restart it if it died. Raises if it had never been ready."""
        is_dead = self._process.poll() is not None
        output = not self._output.closed and self._output.read()
        for line in (output or b"").decode(errors="replace").splitlines():
            if line.startswith(_FAILED):
                self._failure = line.removeprefix(_FAILED)
                continue
            self._was_ready = True
            if line:
                with suppress(OSError):  # nobody is reading; the work goes on
                    say(line)
        if not is_dead or time.monotonic() < self._started + _RESTART_SECONDS:
            return
        self.stop()
        if not self._was_ready:
            raise CopydeskError(self._failure or f"the {self._name} did not start; see {self._log}")
        say(self._failure or f"the {self._name} stopped unexpectedly; starting it again")
        with suppress(StoreError):  # the disk may have room again next time
            self.start()

    def stop(self) -> None:
        """Ask the process to stop, then end whatever is left of its group."""
        if self._output.closed:
            return
        with self._process as process:  # it closes the pipes, and waits
            process.terminate()
            with suppress(subprocess.TimeoutExpired):
                process.wait(_STOP_SECONDS)
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(process.pid, signal.SIGKILL)


def supervise(children: Sequence[Child], say: Say) -> None:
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
                child.check(say)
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
