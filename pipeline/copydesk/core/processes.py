"""Spread work that needs only the CPU over every core, with the results in order."""

import gc
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import chain
from typing import TYPE_CHECKING, Any, TypeVar

if TYPE_CHECKING:
    from concurrent.futures import Future

T = TypeVar("T")
Item = TypeVar("Item")

ITEMS_PER_PROCESS = {"fork": 8, "spawn": 64}
"""The fewest items that are worth starting a process for. A spawned one re-imports everything."""
_MOST_PROCESSES = 16
_LARGEST_CHUNK = 8

_work: Callable[[Any], Any]
"""In a worker process, what it does with each item."""


@contextmanager
def process_map(
    work: Callable[[Item], T],
    items: Sequence[Item],
    limit: int | None = None,
    before_start: Callable[[], None] = lambda: None,
) -> Iterator[Iterator[T]]:
    """Like `map`, in up to `limit` processes if there are enough items to repay them.

    `work` and its results must be picklable, and `work` safe to repeat: if a worker is killed,
    this process does the items that had not come back. Leaving the block, as on Ctrl-C, lets the
    workers finish the few items that they hold. `before_start` closes what must not be forked.
    """
    method, processes = start_method(), pool_size(len(items), limit)
    if processes < 2:
        yield map(work, items)
        return
    from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
    from multiprocessing import get_context

    first, rest = work(items[0]), items[1:]  # forked workers inherit whatever this has loaded
    size = max(1, min(_LARGEST_CHUNK, len(rest) // (8 * processes)))
    chunks = [rest[at : at + size] for at in range(0, len(rest), size)]
    futures: dict[int, Future[list[T]]] = {}

    def results(number: int) -> Iterator[T]:
        with suppress(BrokenExecutor):
            if future := futures.pop(number, None):
                return iter(future.result())
        return map(work, chunks[number])

    before_start()
    sys.stdout.flush()  # or each forked worker would print it again
    gc.freeze()  # or every process would search all that is loaded for garbage
    pool = None
    try:
        with suppress(OSError, NotImplementedError, BrokenExecutor):  # as in a tight sandbox
            pool = ProcessPoolExecutor(processes, get_context(method), _start_worker, (work,))
            for number, chunk in enumerate(chunks):
                futures[number] = pool.submit(_work_on, chunk)
        yield chain([first], chain.from_iterable(map(results, range(len(chunks)))))
    finally:
        gc.unfreeze()
        if pool:
            pool.shutdown(cancel_futures=True)


def pool_size(items: int, limit: int | None = None) -> int:
    """Return how many processes are worth starting. Below two, the work stays in this process."""
    return min(cores(), limit or _MOST_PROCESSES, items // ITEMS_PER_PROCESS[start_method()])


def cores() -> int:
    """How many cores this process may use."""
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def start_method() -> str:
    """`fork` where it is safe: on Linux, while no other thread could be holding a lock."""
    return "fork" if sys.platform == "linux" and threading.active_count() == 1 else "spawn"


def _start_worker(work: Callable[[Any], Any]) -> None:
    global _work
    _work = work
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent decides when to stop
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    from multiprocessing import parent_process

    if parent := parent_process():
        parent.join()
        os._exit(1)


def _work_on(chunk: Sequence[Any]) -> list[Any]:
    return [_work(item) for item in chunk]
