"""What a supervised process does: report when it is ready, and stop with its supervisor."""

import os
import signal
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress

from copydesk.core.errors import CopydeskError
from copydesk.core.text import one_line
from copydesk_flows.discovery import API_URL, answers
from copydesk_flows.failures import cause
from copydesk_flows.serving.supervisor import FAILED, Say

_ORPHAN_SECONDS = 5.0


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
        say(f"{FAILED}{error}")
        sys.exit(2)
    except Exception as error:
        say(f"{FAILED}Prefect failed: {cause(error)}")
        raise


def wait_for_server() -> None:
    """Return once the server answers, however long it takes to start or to come back."""
    while not answers(os.environ[API_URL]):
        time.sleep(0.5)


def _stop_when_orphaned(lifeline: int) -> None:
    os.read(lifeline, 1)  # returns when the supervisor has gone, even by kill -9
    os.killpg(0, signal.SIGTERM)
    time.sleep(_ORPHAN_SECONDS)
    os.killpg(0, signal.SIGKILL)
